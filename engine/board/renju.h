/* Renju's forbidden points, exactly as RIF defines them. */
#pragma once

#include "engine/board/board.h"

typedef enum { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE } Foul;

/* What a black stone on this empty point would commit. FOUL_NONE under the other rules. */
Foul renju_foul(const Board *board, Point point);

/* Whether the point looks like a double three to Black. Its legality then depends on points off
 * its own lines, so a stone anywhere may change it. */
static inline bool renju_is_suspect(const Board *board, Point point) {
    if (board_threat(board, point, BLACK) < THREAT_DOUBLE_THREE) return false;
    int threes = 0;
    for (int d = 0; d < DIRECTIONS; d++)
        threes += shape_is_three(board_shape(board, point, BLACK, d));
    return threes > 1;
}

/* Whether `colour` may play on this empty point. */
static inline bool board_allows(const Board *board, Point point, Colour colour) {
    if (!board_restricts(board, colour)) return true;
    if (board_threat(board, point, BLACK) == THREAT_FOUL) return false;
    return !renju_is_suspect(board, point) || renju_foul(board, point) == FOUL_NONE;
}
