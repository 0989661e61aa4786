/* The working board: stones, line keys, and what each empty point would make for each colour,
 * all kept up to date by board_make() and board_undo(). */
#pragma once

#include "engine/board/position.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MAX_HISTORY = 640, /* a full board, with room for the passes that a search tries */
    MAX_CHANGES_PER_MOVE = 1 + DIRECTIONS * 2 * REACH,
    NEAR_WORDS = 4,
    PATTERN_BITS = 12,
};

/* What a new stone makes on one line, counting only fives that pass through it. From SHAPE_THREE
 * down, each is named for the shape that one more stone would give. */
typedef enum {
    SHAPE_DEAD,
    SHAPE_CLOSED_ONE,
    SHAPE_ONE,
    SHAPE_CLOSED_TWO,
    SHAPE_TWO,
    SHAPE_WIDE_TWO,
    SHAPE_WIDEST_TWO,
    SHAPE_CLOSED_THREE,
    SHAPE_THREE,
    SHAPE_WIDE_THREE,
    SHAPE_FOUR,      /* threatens a five, and one stone can stop it */
    SHAPE_OPEN_FOUR, /* no one stone can stop it */
    SHAPE_FIVE,
    SHAPE_FOUL, /* renju's Black only: an overline, or two fours on this line */
    SHAPE_COUNT,
} Shape;

/* What a new stone makes on its four lines together. */
typedef enum {
    THREAT_NONE,
    THREAT_FOUL, /* forbidden for certain; double threes need renju_foul() */
    THREAT_THREE,
    THREAT_THREE_PLUS, /* a three that also builds on another line */
    THREAT_DOUBLE_THREE,
    THREAT_FOUR,
    THREAT_FOUR_PLUS, /* a four that also builds on another line */
    THREAT_FOUR_THREE,
    THREAT_OPEN_FOUR, /* or two fours */
    THREAT_FIVE,
    THREAT_COUNT,
} Threat;

/* The eleven cells centred on a point, two bits each. */
typedef uint32_t Window;
typedef struct {
    uint64_t keys[DIRECTIONS][2 * STRIDE];
} Lines;

/* Black's half is the low 16 bits and White's the high, so that one instruction serves both.
 * All zero where a stone or wall stands. */
typedef struct {
    uint32_t shapes;  /* four bits a direction */
    uint32_t summary; /* an entry of pattern_table */
} Cell;

typedef struct {
    Cell before;
    uint32_t summary_after;
    /* The point in the top ten bits. Below it, its new window on the line of the move, with that
     * line's direction in the place of the centre cell; all zero for the move's own point. */
    uint32_t place;
} CellChange;

enum { CHANGE_POINT_SHIFT = 4 * REACH + 2 };

static inline uint32_t change_place(Point point, Window window, int direction) {
    return (uint32_t)point << CHANGE_POINT_SHIFT | window | (Window)direction << (2 * REACH);
}
static inline Point change_point(const CellChange *change) {
    return (Point)(change->place >> CHANGE_POINT_SHIFT);
}
static inline int change_direction(const CellChange *change) {
    return (int)(change->place >> (2 * REACH) & 3);
}
static inline Window change_window(const CellChange *change) {
    return change->place & ((1U << CHANGE_POINT_SHIFT) - 1);
}

typedef struct {
    int16_t count[2][THREAT_COUNT]; /* THREAT_NONE's means nothing */
    PointSet fours[2];              /* THREAT_FOUR and up */
    PointSet hot;                   /* THREAT_THREE and up, for either colour */
} Threats;

typedef struct {
    Point move;
    int first_change, end_change;
    uint64_t hash_before;
    uint64_t near_before[NEAR_WORDS];
    Threats threats_before;
} BoardStep;

typedef struct {
    int size;
    Rule rule;
    Colour to_play;
    int empty_count;
    bool uses_avx512; /* where the processor can; clearing it changes only the speed */
    uint64_t hash;
    Threats threats;
    PointSet empty;
    PointSet near; /* around the stones; may include stones and walls */

    Lines lines;
    Cell cells[POINT_COUNT];
    int ply; /* moves that can be undone */
    BoardStep steps[MAX_HISTORY];
    CellChange changes[MAX_CELLS * (int)MAX_CHANGES_PER_MOVE];
} Board;

void board_setup(Board *board, const Position *position);

/* `move` is an empty point or PASS. The rules are the caller's business: see referee.h. */
void board_make(Board *board, Point move);
void board_undo(Board *board);

/* Makes the moves so far permanent, so that a game of any length fits the history. */
static inline void board_forget_history(Board *board) { board->ply = 0; }

static inline Stone board_stone(const Board *board, Point point) {
    return (Stone)((board->lines.keys[0][point >> 5] >> (2 * (point & (STRIDE - 1)))) & 3);
}

static inline bool board_is_empty(const Board *board, Point point) {
    return set_has(&board->empty, point);
}

static inline uint16_t half_of(uint32_t both, Colour colour) {
    return (uint16_t)(both >> (16 * colour));
}

static inline Shape board_shape(const Board *board, Point point, Colour colour, int direction) {
    return (Shape)((half_of(board->cells[point].shapes, colour) >> (4 * direction)) & 15);
}

static inline int summary_pattern(uint16_t summary) { return summary & ((1 << PATTERN_BITS) - 1); }
static inline Threat summary_threat(uint16_t summary) { return (Threat)(summary >> PATTERN_BITS); }

static inline int board_pattern(const Board *board, Point point, Colour colour) {
    return summary_pattern(half_of(board->cells[point].summary, colour));
}

static inline Threat board_threat(const Board *board, Point point, Colour colour) {
    return summary_threat(half_of(board->cells[point].summary, colour));
}

static inline bool board_has(const Board *board, Colour colour, Threat threat) {
    return board->threats.count[colour][threat] != 0;
}

/* Whether `colour` is bound by renju's forbidden points. */
static inline bool board_restricts(const Board *board, Colour colour) {
    return board->rule == RULE_RENJU && colour == BLACK;
}

/* The move made `back` plies ago (1 is the last), or NO_POINT if the history is shorter. */
static inline Point board_recent_move(const Board *board, int back) {
    return board->ply >= back ? board->steps[board->ply - back].move : NO_POINT;
}

/* The hash when the board had `ply` moves to undo, which is at most as many as it has now. */
static inline uint64_t board_hash_at(const Board *board, int ply) {
    return ply == board->ply ? board->hash : board->steps[ply].hash_before;
}

#ifdef __cplusplus
}
#endif
