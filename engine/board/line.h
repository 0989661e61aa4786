/* Line keys, and the constant tables that say what a stone would make along one line.
 * engine/tablegen/ computes the tables at build time. */
#pragma once

#include "engine/board/board.h"

#define LOW_BIT_OF_EACH_CELL 0x55555555U

enum {
    HALF_KEYS = 1 << (2 * REACH),
    HALF_STATES = 364, /* five cells, where nothing counts beyond a wall */
    WINDOW_STATES = HALF_STATES * HALF_STATES,
    /* A pattern is a point's four shapes in any order: 4 from SHAPE_COUNT with repeats. */
    PATTERN_COUNT = 2380,
    SHAPE_QUADS = 1 << 16,
    SHAPE_PAIRS = 128, /* 2 from SHAPE_COUNT with repeats, rounded up to whole vectors */
    RANK_TERMS = 32,   /* SHAPE_COUNT, likewise */
};

extern const uint16_t half_state_before[HALF_KEYS];
extern const uint16_t half_state_after[HALF_KEYS];
/* Black's shape in the low four bits, White's in the high four. */
extern const uint8_t shape_table[RULE_COUNT][WINDOW_STATES];
/* Four shapes -> pattern | threat << PATTERN_BITS. The second table is for renju's Black. */
extern const uint16_t pattern_table[2][SHAPE_QUADS];
/* A pattern is the sum of one of these for each of its shapes, strongest first. */
extern const uint16_t pattern_rank_terms[DIRECTIONS][RANK_TERMS];
/* By the pattern of two shapes alone, as if they were the last two: their threat in the low four
 * bits, and that of renju's Black in the high four. */
extern const uint8_t pair_threats[SHAPE_PAIRS];
/* A pattern's shapes, strongest first. */
extern const uint8_t pattern_shapes[PATTERN_COUNT][DIRECTIONS];
extern const uint64_t stone_hash[2][POINT_COUNT];

static inline int line_index(Point point, int direction) {
    int column = point & (STRIDE - 1), row = point >> 5;
    switch (direction) {
    case 0: return row;
    case 1: return column;
    case 2: return column - row + STRIDE;
    default: return column + row;
    }
}

static inline int line_offset(Point point, int direction) {
    return direction == 1 ? point >> 5 : point & (STRIDE - 1);
}

/* Puts the stone on an empty point, or lifts it again. */
static inline void lines_toggle(Lines *lines, Point point, Stone stone) {
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++)
        lines->keys[d][line_index(point, d)] ^= (uint64_t)stone << (2 * line_offset(point, d));
}

static inline Window key_window(uint64_t key, int offset) {
    return (Window)(key >> (2 * (offset - REACH))) & ((1U << (4 * REACH + 2)) - 1);
}

static inline Window lines_window(const Lines *lines, Point point, int direction) {
    return key_window(lines->keys[direction][line_index(point, direction)],
                      line_offset(point, direction));
}

/* The empty points that a move affects along one line. The lowest bit of `empties` is the current
 * one; clear it to go on. */
typedef struct {
    uint64_t key; /* the move is at bit 20, so the window of bit n of `empties` starts at bit n */
    Window empties, reach;
    Point first;
    int step;
} LineWalk;

static inline LineWalk line_walk(const Lines *lines, Rule rule, Point move, int direction) {
    int centre = line_offset(move, direction), step = direction_step(direction);
    uint64_t key = lines->keys[direction][line_index(move, direction)];
    key =
        centre >= 2 * REACH ? key >> (2 * (centre - 2 * REACH)) : key << (2 * (2 * REACH - centre));
    /* In freestyle the fifth cell out cannot matter. */
    Window reach = rule == RULE_FREESTYLE ? 0x0ffffc : 0x3fffff;
    Window empties = (Window)(~(key | key >> 1) >> (2 * REACH)) & LOW_BIT_OF_EACH_CELL & reach;
    return (LineWalk){key, empties, reach, move - REACH * step, step};
}

static inline Point walk_point(const LineWalk *walk) {
    return walk->first + (__builtin_ctz(walk->empties) >> 1) * walk->step;
}

static inline Window walk_window(const LineWalk *walk) {
    return (Window)(walk->key >> __builtin_ctz(walk->empties)) & walk->reach;
}

static inline Stone window_stone(Window window, int distance) {
    return (Stone)((window >> (2 * (distance + REACH))) & 3);
}

static inline Window window_with(Window window, int distance, Stone stone) {
    return window | (Window)stone << (2 * (distance + REACH));
}

/* The index into the line tables. The centre cell plays no part. */
static inline int window_state(Window window) {
    return half_state_before[window & (HALF_KEYS - 1)] * HALF_STATES +
           half_state_after[window >> (2 * REACH + 2)];
}

static inline Shape window_shape(Rule rule, Window window, Colour colour) {
    return (Shape)((shape_table[rule][window_state(window)] >> (4 * colour)) & 15);
}

static inline bool shape_is_three(Shape shape) {
    return shape == SHAPE_THREE || shape == SHAPE_WIDE_THREE;
}

static inline bool shape_is_four(Shape shape) {
    return shape == SHAPE_FOUR || shape == SHAPE_OPEN_FOUR;
}

/* The keys of an empty board. */
void lines_clear(Lines *lines, int size);

uint64_t board_hash_after(const Board *board, Point move);
