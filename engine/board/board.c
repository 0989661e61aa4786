#include "engine/board/board.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

#include "engine/board/changes.h"
#include "engine/board/processor.h"

#define WHITE_TO_PLAY_HASH UINT64_C(0x6a09e667f3bcc909)

static inline void note_threats(Threats *threats, const CellChange *change) {
    note_in_sets(threats, change);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        threats->count[colour][summary_threat(half_of(change->before.summary, colour))]--;
        threats->count[colour][summary_threat(half_of(change->summary_after, colour))]++;
    }
}

static inline Cell cell_of(const uint16_t *black_patterns, uint32_t shapes) {
    return (Cell){shapes,
                  black_patterns[shapes & 0xffff] | (uint32_t)pattern_table[0][shapes >> 16] << 16};
}

static inline int first_near_word(Point point) { return (point - 3 * STRIDE) >> 6; }

/* Near means within two points, or three along a line. Each word holds two rows. */
static inline void mark_near(Board *board, Point point) {
#define ROWS(upper, lower) (UINT64_C(upper) | UINT64_C(lower) << 32)
    static const uint64_t masks[2][NEAR_WORDS] = {
        {ROWS(0x00, 0x49), ROWS(0x3e, 0x3e), ROWS(0x7f, 0x3e), ROWS(0x3e, 0x49)},
        {ROWS(0x49, 0x3e), ROWS(0x3e, 0x7f), ROWS(0x3e, 0x3e), ROWS(0x49, 0x00)},
    };
#undef ROWS
    uint64_t *words = &board->near.words[first_near_word(point)];
    for (int i = 0; i < NEAR_WORDS; i++)
        words[i] |= masks[(point >> 5) & 1][i] << ((point & (STRIDE - 1)) - 3);
}

/* Walls, but for `length` empty cells from `first` on. */
static uint64_t empty_line(int first, int length) {
    return ~(((UINT64_C(1) << 2 * length) - 1) << 2 * (REACH + first));
}

void lines_clear(Lines *lines, int size) {
    memset(lines, 0xff, sizeof *lines);
    for (int i = 0; i < size; i++) {
        int last = size - 1;
        lines->keys[0][line_index(point_at(0, i), 0)] = empty_line(0, size);
        lines->keys[1][line_index(point_at(i, 0), 1)] = empty_line(0, size);
        lines->keys[2][line_index(point_at(i, 0), 2)] = empty_line(i, size - i);
        lines->keys[2][line_index(point_at(0, i), 2)] = empty_line(0, size - i);
        lines->keys[3][line_index(point_at(i, last), 3)] = empty_line(i, size - i);
        lines->keys[3][line_index(point_at(0, i), 3)] = empty_line(0, i + 1);
    }
}

static void place_stones(Board *board, const Position *position) {
    lines_clear(&board->lines, board->size);
    for (Point first = point_at(0, 0); first < point_at(0, board->size); first += STRIDE)
        board->empty.words[first >> 6] |= ((UINT64_C(1) << board->size) - 1) << (first & 63);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        PointSet stones = position->stones[colour];
        set_intersect(&stones, &board->empty);
        set_subtract(&board->empty, &stones);
        SetCursor cursor = set_cursor(&stones);
        for (Point point; (point = set_next(&cursor));) {
            lines_toggle(&board->lines, point, stone_of(colour));
            board->hash ^= stone_hash[colour][point];
            mark_near(board, point);
        }
    }
    board->empty_count = set_count(&board->empty);
}

static bool has_avx512_for_cells(void) {
#ifdef __x86_64__
    return PROCESSOR_HAS(AVX512_VBMI_FEATURES);
#else
    return false;
#endif
}

void board_setup(Board *board, const Position *position) {
    assert(position->size >= MIN_SIZE && position->size <= MAX_SIZE && position->rule < RULE_COUNT);
    memset(board, 0, offsetof(Board, steps));
    board->size = position->size;
    board->rule = position->rule;
    board->to_play = position->to_play;
    board->hash = position->to_play == WHITE ? WHITE_TO_PLAY_HASH : 0;
    board->uses_avx512 = has_avx512_for_cells();
    place_stones(board, position);
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));) {
        unsigned black = 0, white = 0;
#pragma GCC unroll 4
        for (int d = 0; d < DIRECTIONS; d++) {
            unsigned both =
                shape_table[board->rule][window_state(lines_window(&board->lines, point, d))];
            black |= (both & 15) << (4 * d);
            white |= (both >> 4) << (4 * d);
        }
        Cell cell = board->cells[point] =
            cell_of(pattern_table[board->rule == RULE_RENJU], black | white << 16);
        if (cell.summary & THREAT_BITS)
            note_threats(&board->threats, &(CellChange){.summary_after = cell.summary,
                                                        .place = change_place(point, 0, 0)});
    }
}

/* The changes of one move, with a bit for each of the few that change a threat. */
typedef struct {
    CellChange *end;
    uint64_t threat_bits; /* the newest change is the lowest */
} Log;

static inline void change_cell(Board *board, Log *log, Point point, uint32_t place, Cell cell) {
    Cell before = board->cells[point];
    board->cells[point] = cell;
    *log->end++ = (CellChange){before, cell.summary, place};
    log->threat_bits =
        2 * log->threat_bits + (((before.summary ^ cell.summary) & THREAT_BITS) != 0);
}

static inline void update_line(Board *board, Log *log, Point move, int direction) {
    const uint8_t *shapes = shape_table[board->rule];
    const uint16_t *black_patterns = pattern_table[board->rule == RULE_RENJU];
    int shift = 4 * direction;
    LineWalk walk = line_walk(&board->lines, board->rule, move, direction);
    for (; walk.empties; walk.empties &= walk.empties - 1) {
        Point point = walk_point(&walk);
        uint32_t both = shapes[window_state(walk_window(&walk))];
        uint32_t all = (board->cells[point].shapes & ~(0xf000fU << shift)) |
                       ((both | both << 12) & 0xf000f) << shift;
        change_cell(board, log, point, change_place(point, walk_window(&walk), direction),
                    cell_of(black_patterns, all));
    }
}

static inline void change_cells(Board *board, BoardStep *step) {
    Point move = step->move;
    Log log = {&board->changes[step->first_change], 0};
    change_cell(board, &log, move, change_place(move, 0, 0), (Cell){0});
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++) update_line(board, &log, move, d);
    step->end_change = (int)(log.end - board->changes);
    copy_threats(&step->threats_before, &board->threats);
    for (; log.threat_bits; log.threat_bits &= log.threat_bits - 1)
        note_threats(&board->threats, log.end - 1 - __builtin_ctzll(log.threat_bits));
}

uint64_t board_hash_after(const Board *board, Point move) {
    return board->hash ^ WHITE_TO_PLAY_HASH ^ (move == PASS ? 0 : stone_hash[board->to_play][move]);
}

void board_make(Board *board, Point move) {
    assert(board->ply < MAX_HISTORY && (move == PASS || board_is_empty(board, move)));
    BoardStep *step = &board->steps[board->ply];
    Colour mover = board->to_play;
    step->move = move;
    step->first_change = step->end_change = board->ply ? step[-1].end_change : 0;
    step->hash_before = board->hash;
    board->hash = board_hash_after(board, move);
    board->to_play = opponent_of(mover);
    board->ply++;
    if (move == PASS) return;

    memcpy(step->near_before, &board->near.words[first_near_word(move)], sizeof step->near_before);
    mark_near(board, move);
    set_remove(&board->empty, move);
    board->empty_count--;
    lines_toggle(&board->lines, move, stone_of(mover));
#ifdef __x86_64__
    if (board->uses_avx512) change_cells_avx512(board, step);
    else
#endif
        change_cells(board, step);
    assert(step->end_change - step->first_change <= MAX_CHANGES_PER_MOVE);
}

void board_undo(Board *board) {
    assert(board->ply > 0);
    const BoardStep *step = &board->steps[--board->ply];
    board->hash = step->hash_before;
    board->to_play = opponent_of(board->to_play);
    Point move = step->move;
    if (move == PASS) return;

    memcpy(&board->near.words[first_near_word(move)], step->near_before, sizeof step->near_before);
    set_add(&board->empty, move);
    board->empty_count++;
    lines_toggle(&board->lines, move, stone_of(board->to_play));
    const CellChange *end = &board->changes[step->end_change];
    for (const CellChange *change = &board->changes[step->first_change]; change < end; change++)
        board->cells[change_point(change)] = change->before;
    copy_threats(&board->threats, &step->threats_before);
}
