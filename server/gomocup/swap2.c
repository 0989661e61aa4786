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
    MoveQuestion share = brain_question(brain);
    double budget = move_time_plan(&share, NULL).budget;
    share.timing.given = false;
    share.limits.has_time = true;
    share.limits.nodes = (share.limits.nodes + CANDIDATES - 1) / CANDIDATES;
    Score least_lean = INT_MAX;
    for (int i = 0; !error && i < CANDIDATES && (i == 0 || now_ms() < asked + budget); i++) {
        Point candidate[SWAP2_OFFER_STONES];
        SearchLine best;
        MoveQuestion question = share;
        question.limits.time_ms = budget * (i + 1) / CANDIDATES;
        scatter(&question.position, &brain->seed, candidate);
        if ((error = brain_answer(brain, question, asked, &best)) || abs(best.score) >= least_lean)
            continue;
        least_lean = abs(best.score);
        brain->position = question.position;
        for (int stone = 0; stone < SWAP2_OFFER_STONES; stone++) stones[stone] = candidate[stone];
    }
    return error;
}

const char *swap2_choose(Brain *brain, double asked, Point *move) {
    SearchLine best;
    const char *error = brain_answer(brain, brain_question(brain), asked, &best);
    if (error) return error;
    *move = best.score >= SCORE_DRAW ? best.moves[0] : NO_POINT;
    if (*move) position_play(&brain->position, *move);
    return NULL;
}
