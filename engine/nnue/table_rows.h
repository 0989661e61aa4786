/* How a position and a move are sorted into the rows of the network's tables. */
#pragma once

#include "engine/board/line.h"

/* A pattern weighs differently for the mover and for its opponent, and when the mover is under
 * attack. */
enum { COLUMN_OWN = 0, COLUMN_ENEMY = 2, POLICY_COLUMNS = 4 };

enum {
    POLICY_PER_LOGIT = 128,
    SITUATIONS = 36 * 16,
    NEARNESS_CLASSES = 8,
};

enum { WEIGHTS_PLAIN, WEIGHTS_RENJU_BLACK, WEIGHTS_RENJU_WHITE, WEIGHT_SETS };

static inline int weight_set(const Board *board, Colour colour) {
    return board->rule == RULE_RENJU ? WEIGHTS_RENJU_BLACK + (int)colour : WEIGHTS_PLAIN;
}

static inline int policy_column(const Board *board) {
    Colour them = opponent_of(board->to_play);
    return board_has(board, them, THREAT_OPEN_FOUR) || board_has(board, them, THREAT_FOUR_THREE);
}

/* Which kinds of threat the two sides have in hand. */
static inline int situation_of(const Board *board) {
    const int16_t *own = board->threats.count[board->to_play];
    const int16_t *enemy = board->threats.count[opponent_of(board->to_play)];
    int ours = min_int(own[THREAT_FOUR_PLUS], 2) * 12 + min_int(own[THREAT_THREE_PLUS], 2) * 4 +
               (own[THREAT_FOUR_THREE] > 0) * 2 + (own[THREAT_DOUBLE_THREE] > 0);
    int theirs = (enemy[THREAT_OPEN_FOUR] > 0) * 8 + (enemy[THREAT_FOUR_THREE] > 0) * 4 +
                 (enemy[THREAT_FOUR_PLUS] > 0) * 2 + (enemy[THREAT_DOUBLE_THREE] > 0);
    return ours * 16 + theirs;
}

extern const uint8_t nearness_by_offset[2 * POINT_COUNT];

/* 1 to 4: so far along a line. 5 to 7: close by, off the lines. 0: far, or there was no move. */
static inline int nearness_of(Point move, Point earlier) {
    return nearness_by_offset[POINT_COUNT + move - earlier];
}
