/* The learned evaluation's numbers, laid out as network.bin holds them (little-endian).
 * tools/train/network_file.py writes that file, and docs/training.md describes the design. */
#pragma once

#include "engine/nnue/line_convolution.h"
#include "engine/nnue/table_rows.h"

enum {
    NETWORK_FORMAT = 5,
    SIDE_STATES = 121, /* four cells, where nothing counts beyond a wall */
    WINDOW_ROWS = SIDE_STATES * (SIDE_STATES + 1) / 2, /* a window and its mirror image share one */
    WIDTH = 32, /* of each layer, and of the blocks in which a view is worked on */
    VIEW_BLOCKS = VIEW_FEATURES / WIDTH,
    HEAD_VALUES = 2 * VIEW_FEATURES + 2 * WIDTH, /* the pooled features and both layers */
    RULE_CONTEXTS = 8, /* one for each rule, with room for more; the last is renju's White */
    ROOM_STEP = 16,
    ROOM_CLASSES = 32,

    /* A cell's features count in 64ths, a layer's values in 256ths and its weights in 1024ths. */
    LAYER_LIMIT = 4095,
    LAYER_SHIFT = 10,
    LOGIT_SHIFT = 18,
    QUERY_SHIFT = 13, /* to 32nds */
    POLICY_SHIFT = 4,
    /* Convolved features count in 2048ths. They are pooled in 256ths, up to 65535. */
    CONV_SHIFT = 9,
    CONV_POOL_SHIFT = 3,
    /* Only moves within this much policy of the best are worth a look at their neighbours. */
    CONV_GAP = 3 * POLICY_PER_LOGIT,
};

/* What two neighbouring inputs add to each output. */
typedef struct {
    int16_t to[WIDTH][2];
} WeightPair;

/* What a move is worth before the features are asked. */
typedef struct {
    int16_t pattern[PATTERN_COUNT][POLICY_COLUMNS];
    /* [plies back - 1][the kind of move][its nearness to that earlier move] */
    int16_t nearness[2][MOVE_KINDS][NEARNESS_CLASSES];
} PolicyTerms;

typedef enum { CONVOLUTION_OF_MOVES, CONVOLUTION_OF_THREATS, CONVOLUTIONS } ConvolutionKind;
typedef enum { QUERY_OWN_FEATURES, QUERY_CONVOLVED_FEATURES, QUERY_KINDS } QueryKind;

/* Logits. A rise or a fall is a search whose score ends far above or below the value. */
typedef enum { OUTPUT_VALUE, OUTPUT_DRAW, OUTPUT_RISE, OUTPUT_FALL, OUTPUTS } Output;

/* The first stage's outputs, and what the second stage adds to them. */
typedef enum { HEAD_FIRST_STAGE, HEAD_SECOND_STAGE, HEADS } Head;

typedef struct {
    uint32_t checksum; /* CRC-32 of all that follows it */
    uint32_t format, generation;
    Features windows[LINE_KINDS * WINDOW_ROWS];
    Features patterns[WEIGHT_SETS][PATTERN_COUNT];
    LineConvolution convolutions[CONVOLUTIONS];
    int32_t situation_bias[SITUATIONS][WIDTH], rule_bias[RULE_CONTEXTS][WIDTH];
    int32_t second_bias[WIDTH], second_stage_bias[WIDTH];
    int32_t query_bias[QUERY_KINDS][2][VIEW_FEATURES], draw_bias[ROOM_CLASSES];
    WeightPair first[VIEW_FEATURES], second[WIDTH / 2], second_stage[WIDTH / 2 + VIEW_FEATURES];
    WeightPair query[QUERY_KINDS][2][VIEW_BLOCKS][WIDTH / 2];
    int16_t outputs[HEADS][OUTPUTS][HEAD_VALUES];
    int32_t output_bias[HEADS][OUTPUTS];
    PolicyTerms policy_terms[WEIGHT_SETS];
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

/* Each kind of line has its own rows of Network.windows. */
static inline int line_row(Window window, int direction) {
    return line_kind(direction) * WINDOW_ROWS + window_row(window);
}

static inline int rule_context(const Board *board) {
    return board->rule == RULE_RENJU && board->to_play == WHITE ? RULE_CONTEXTS - 1
                                                                : (int)board->rule;
}

static inline int room_class(const Board *board) { return board->empty_count / ROOM_STEP; }
