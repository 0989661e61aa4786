/* What the parts of the network share: a cell's vector, and the kinds of move and of line. */
#pragma once

#include "engine/board/line.h"

enum { VIEW_FEATURES = 32, MOVE_KINDS = 3, LINE_KINDS = 2 };

/* Two views: Black's and White's, or the owner's and its opponent's. */
typedef struct {
    _Alignas(64) int8_t view[2][VIEW_FEATURES];
} Features;

/* Straight or diagonal. No symmetry of the board turns one into the other. */
static inline int line_kind(int direction) { return direction >> 1; }

/* Quiet, a three, or a four. */
static inline int move_kind(Threat threat) {
    static const uint8_t kinds[THREAT_COUNT] = {
        [THREAT_THREE] = 1,     [THREAT_THREE_PLUS] = 1, [THREAT_DOUBLE_THREE] = 1,
        [THREAT_FOUR] = 2,      [THREAT_FOUR_PLUS] = 2,  [THREAT_FOUR_THREE] = 2,
        [THREAT_OPEN_FOUR] = 2, [THREAT_FIVE] = 2,
    };
    return kinds[threat];
}
