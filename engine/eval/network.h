/* The learned evaluation's numbers, laid out as network.bin holds them (little-endian).
 * tools/network/export.py writes that file, and docs/training.md describes the design. */
#pragma once

#include "engine/eval/weights.h"

enum {
    NETWORK_FORMAT = 1,
    SIDE_STATES = 121, /* four cells, where nothing counts beyond a wall */
    WINDOW_ROWS = SIDE_STATES * (SIDE_STATES + 1) / 2, /* a window and its mirror image share one */
    WIDTH = 32,                                        /* of a colour's view, and of each layer */
    RULE_CONTEXTS = 5, /* the two caros share one, and the last is renju's White */

    /* A cell's lanes count in 64ths, a layer's values in 256ths and its weights in 1024ths. */
    LAYER_LIMIT = 4095,
    LAYER_SHIFT = 10,
    LOGIT_SHIFT = 18,
    QUERY_SHIFT = 13, /* to 32nds */
    MERIT_SHIFT = 4,
};

/* Two views of WIDTH lanes: Black's and White's, or the owner's and its opponent's. */
typedef struct {
    _Alignas(64) int8_t view[2][WIDTH];
} Lanes;

/* What two neighbouring inputs add to each output. */
typedef struct {
    int16_t to[WIDTH][2];
} WeightPair;

typedef struct {
    uint32_t checksum; /* CRC-32 of all that follows it */
    uint32_t format, generation;
    Lanes windows[WINDOW_ROWS];
    Lanes patterns[WEIGHT_SETS][PATTERN_COUNT];
    int32_t situation_bias[SITUATIONS][WIDTH], rule_bias[RULE_CONTEXTS][WIDTH];
    int32_t second_bias[WIDTH], query_bias[2][WIDTH];
    WeightPair first[WIDTH], second[WIDTH / 2], query[2][WIDTH / 2];
    int16_t value[4 * WIDTH]; /* over the pooled lanes and both layers */
} Network;

/* The build has checked this one. */
extern const Network builtin_network;

/* The row for the four cells on each side of a window's centre. */
static inline int window_row(Window window) {
    /* With a wall for its fifth cell, a side has one of the last states. */
    enum { FIRST = HALF_STATES - SIDE_STATES, FIFTH_CELL = 2 * (REACH - 1) };
    int before = half_state_before[(window & (HALF_KEYS - 1)) | STONE_WALL] - FIRST;
    int after = half_state_after[window >> (2 * REACH + 2) | STONE_WALL << FIFTH_CELL] - FIRST;
    int high = max_int(before, after);
    return (high * (high + 1) >> 1) + min_int(before, after);
}

static inline int rule_context(const Board *board) {
    if (board->rule == RULE_RENJU && board->to_play == WHITE) return RULE_CONTEXTS - 1;
    return rule_is_caro(board->rule) ? RULE_CARO : (int)board->rule;
}
