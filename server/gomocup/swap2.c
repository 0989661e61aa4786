#include "server/gomocup/swap2.h"

#include <limits.h>

#include "engine/board/random.h"
#include "engine/clock/stopwatch.h"

enum { CANDIDATES = 24 };

static void scatter(Position *position, uint64_t *seed, Point stones[SWAP2_OFFER_STONES]) {
    int span = min_int(position->size, 6);
    int left = random_below(seed, position->size - span + 1),
        top = random_below(seed, position->size - span + 1);
    for (int i = 0; i < SWAP2_OFFER_STONES;) {
        int x = left + random_below(seed, span), y = top + random_below(seed, span);
        if (!position_stone(position, point_at(x, y)))
            position_play(position, stones[i++] = point_at(x, y));
    }
}

const char *swap2_offer(Brain *brain, double asked, Point stones[SWAP2_OFFER_STONES]) {
    const char *error = brain_apply_rule(brain);
    Position empty = brain->position, fairest = empty;
    SearchLimits whole = brain_limits(brain, asked);
    Score least_lean = INT_MAX;
    for (int i = 0; !error && i < CANDIDATES && (i == 0 || now_ms() < whole.deadline); i++) {
        Point candidate[SWAP2_OFFER_STONES];
        SearchResult result;
        SearchLimits limits = {asked + (whole.deadline - asked) * (i + 1) / CANDIDATES,
                               (whole.nodes + CANDIDATES - 1) / CANDIDATES, whole.depth, false};
        brain->position = empty;
        scatter(&brain->position, &brain->seed, candidate);
        if ((error = brain_search(brain, limits, &result)) ||
            abs(result.lines[0].score) >= least_lean)
            continue;
        least_lean = abs(result.lines[0].score);
        fairest = brain->position;
        for (int stone = 0; stone < SWAP2_OFFER_STONES; stone++) stones[stone] = candidate[stone];
    }
    brain->position = fairest;
    return error;
}

const char *swap2_choose(Brain *brain, double asked, Point *move) {
    SearchResult result;
    const char *error = brain_search(brain, brain_limits(brain, asked), &result);
    if (error) return error;
    *move = result.lines[0].score >= SCORE_DRAW ? result.lines[0].moves[0] : NO_POINT;
    if (*move) position_play(&brain->position, *move);
    return NULL;
}
