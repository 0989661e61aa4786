#include "tools/training/tuner.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "engine/board/random.h"

#define PERTURBATION 0.25 /* of each number */
#define STEP 0.008        /* of a perturbation, for each game won */

#define FIELD(name) [offsetof(Tuning, name) / sizeof(int)] = #name
static const char *const names[TUNED_NUMBERS] = {
    FIELD(cost_calm),          FIELD(cost_defence),
    FIELD(cost_four),          FIELD(reduce_by_rank),
    FIELD(reduce_by_gap),      FIELD(reduce_less_on_pv),
    FIELD(reduce_more_at_cut), FIELD(reduce_defence_percent),
    FIELD(rank_limit),         FIELD(rank_limit_per_ply),
    FIELD(gap_limit),          FIELD(gap_limit_per_ply),
    FIELD(losing_extra_ranks), FIELD(losing_extra_gap),
    FIELD(futility_margin),    FIELD(futility_per_ply),
    FIELD(razor_margin),       FIELD(razor_per_ply),
    FIELD(null_move_depth),    FIELD(null_move_cost),
    FIELD(no_hint_depth),      FIELD(no_hint_cost),
    FIELD(singular_depth),     FIELD(singular_margin),
    FIELD(singular_extension), FIELD(killer_merit),
    FIELD(counter_merit),      FIELD(history_merit),
    FIELD(aspiration_window),  FIELD(root_reduce_percent),
};

/* 1 if Black plays this game with the number raised, and -1 if White does. */
static int direction_for_black(const Tuner *tuner, int game, int index) {
    uint64_t bits = random_mix(~((uint64_t)tuner->seed << 32 | (uint64_t)(game / 2)));
    return (bits >> index ^ (uint64_t)game) & 1 ? 1 : -1;
}

static int value_of(const Tuner *tuner, int index, int direction) {
    int start[TUNED_NUMBERS];
    memcpy(start, &network_tuning, sizeof start);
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

void tuner_print(const Tuner *tuner, FILE *out) {
    for (int i = 0; i < TUNED_NUMBERS; i++)
        fprintf(out, "    .%s = %d,\n", names[i], value_of(tuner, i, 0));
}
