/* The numbers behind the levels' evaluation and the first guess at the move order. build/fit
 * writes them from self-play, and treats them as one array of int16_t. */
#pragma once

#include "engine/board/board.h"

/* A pattern weighs differently for the mover and for its opponent, and when the mover is under
 * attack. */
enum { LANE_OWN = 0, LANE_ENEMY = 2, LANES = 4 };

enum {
    VALUE_PER_SCORE = 16,
    MERIT_PER_LOGIT = 128,
    SITUATIONS = 36 * 16,
    NEARNESS_CLASSES = 8,
};

typedef struct {
    int16_t value[LANES]; /* summed over the empty points */
    int16_t merit[LANES]; /* of playing on this point */
} PatternWeights;

typedef struct {
    PatternWeights pattern[PATTERN_COUNT];
    /* The rest apply when this colour is to move. */
    int16_t situation[SITUATIONS];
    /* [plies back - 1][whether the move makes a three or better][nearness to that move] */
    int16_t nearness[2][2][NEARNESS_CLASSES];
} ColourWeights;

enum { WEIGHTS_PLAIN, WEIGHTS_RENJU_BLACK, WEIGHTS_RENJU_WHITE, WEIGHT_SETS };
extern const ColourWeights fitted_weights[WEIGHT_SETS];

static inline int weight_set(const Board *board, Colour colour) {
    return board->rule == RULE_RENJU ? WEIGHTS_RENJU_BLACK + (int)colour : WEIGHTS_PLAIN;
}

static inline const ColourWeights *weights_of(const Board *board, Colour colour) {
    return &fitted_weights[weight_set(board, colour)];
}

static inline int value_lane(const Board *board) {
    return board_has(board, opponent_of(board->to_play), THREAT_OPEN_FOUR);
}

static inline int merit_lane(const Board *board) {
    return value_lane(board) | board_has(board, opponent_of(board->to_play), THREAT_FOUR_THREE);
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
