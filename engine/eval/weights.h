/* The numbers behind the evaluation and the move order, as seen by the side to move. */
#pragma once

#include "engine/board/board.h"

enum { OWN, ENEMY };

typedef struct {
    int16_t value[2][PATTERN_COUNT]; /* [OWN or ENEMY], summed over the empty points */
    int16_t order[2][PATTERN_COUNT];
} Weights;

extern const Weights pattern_weights;
