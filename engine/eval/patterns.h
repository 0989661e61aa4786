/* The evaluation by pattern weights, which the levels play with. It catches up with the board's
 * change log only when asked, so moves that are made and undone unevaluated cost it nothing. */
#pragma once

#include "engine/eval/score.h"
#include "engine/eval/weights.h"

typedef struct {
    uint64_t hash; /* of the position that the sums belong to */
    int32_t sum[2][LANES];
} PatternSums;

typedef struct {
    PatternSums at_ply[MAX_HISTORY + 1];
} PatternState;

/* The board has no moves to undo. */
void patterns_reset(PatternState *state, const Board *board);
Score patterns_score(PatternState *state, const Board *board);
