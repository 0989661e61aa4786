#include "tools/training/tuner.h"

#include <math.h>
#include <string.h>

#include "engine/board/random.h"

#define PERTURBATION 0.25 /* of each number */
#define STEP 0.008        /* of a perturbation, for each game won */

/* 1 if Black plays this game with the number raised, and -1 if White does. */
static int direction_for_black(const Tuner *tuner, int game, int index) {
    uint64_t bits = random_mix(~((uint64_t)tuner->seed << 32 | (uint64_t)(game / 2)));
    return (bits >> index ^ (uint64_t)game) & 1 ? 1 : -1;
}

static int value_of(const Tuner *tuner, int index, int direction) {
    int start[TUNED_NUMBERS];
    memcpy(start, &tuner->start, sizeof start);
    double scale = pow(1 + PERTURBATION, tuner->offsets[index] + direction);
    return max_int((int)lround(start[index] * scale), 1);
}

void tuner_deal(const Tuner *tuner, int game, Tuning sides[2]) {
    int values[2][TUNED_NUMBERS];
    for (int i = 0; i < TUNED_NUMBERS; i++) {
        values[BLACK][i] = value_of(tuner, i, direction_for_black(tuner, game, i));
        values[WHITE][i] = value_of(tuner, i, -direction_for_black(tuner, game, i));
    }
    memcpy(sides, values, sizeof values);
}

void tuner_learn(Tuner *tuner, int game, Status status) {
    int for_black = (status == status_won_by(BLACK)) - (status == status_won_by(WHITE));
    for (int i = 0; i < TUNED_NUMBERS; i++)
        tuner->offsets[i] += STEP * for_black * direction_for_black(tuner, game, i);
}

Tuning tuner_result(const Tuner *tuner) {
    int values[TUNED_NUMBERS];
    Tuning tuning;
    for (int i = 0; i < TUNED_NUMBERS; i++) values[i] = value_of(tuner, i, 0);
    memcpy(&tuning, values, sizeof tuning);
    return tuning;
}
