/* What the parts of the network share: a cell's vector, and the kinds of move. */
#pragma once

#include "engine/board/board.h"

enum { VIEW_LANES = 32, MOVE_KINDS = 3 };

/* Two views: Black's and White's, or the owner's and its opponent's. */
typedef struct {
    _Alignas(64) int8_t view[2][VIEW_LANES];
} Lanes;

/* Quiet, a three, or a four. */
static inline int move_kind(Threat threat) {
    return (threat >= THREAT_THREE) + (threat >= THREAT_FOUR);
}
