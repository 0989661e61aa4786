/* The static evaluation. It catches up with the board's change log only when asked, so moves that
 * are made and undone unevaluated cost it nothing. */
#pragma once

#include "engine/eval/score.h"
#include "engine/eval/weights.h"

typedef struct {
    uint64_t hash; /* of the position that the sums belong to */
    int32_t sum[2][LANES];
} PatternSums;

typedef struct {
    PatternSums at_ply[MAX_HISTORY + 1];
} Evaluator;

/* The board has no moves to undo. */
void eval_reset(Evaluator *evaluator, const Board *board);
Score eval_position(Evaluator *evaluator, const Board *board);
