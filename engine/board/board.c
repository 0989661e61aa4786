#include "engine/board/board.h"

#include <stddef.h>
#include <string.h>

#define WHITE_TO_PLAY_HASH UINT64_C(0x6a09e667f3bcc909)
#define LOW_BIT_OF_EACH_CELL UINT64_C(0x5555555555555555)

static inline void assign_bit(PointSet *set, Point point, bool value) {
    uint64_t *word = &set->words[point >> 6];
    *word = (*word & ~set_bit(point)) | (uint64_t)value << (point & 63);
}

static inline void move_threat(Board *board, Point point, Colour colour, Threat from, Threat to) {
    if (from == to) return;
    board->threat_count[colour][from] -= from != THREAT_NONE;
    board->threat_count[colour][to] += to != THREAT_NONE;
    assign_bit(&board->fours[colour], point, to >= THREAT_FOUR);
    assign_bit(&board->threes[colour], point, to >= THREAT_THREE);
}

static inline void store_cell(Board *board, Point point, Cell cell) {
    Cell old = board->cells[point];
    board->cells[point] = cell;
    unsigned difference = (unsigned)(old.summary[BLACK] ^ cell.summary[BLACK]) |
                          (unsigned)(old.summary[WHITE] ^ cell.summary[WHITE]);
    if (!(difference >> PATTERN_BITS)) return;
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        move_threat(board, point, colour, summary_threat(old.summary[colour]),
                    summary_threat(cell.summary[colour]));
}

static inline Cell cell_of(Rule rule, unsigned black_shapes, unsigned white_shapes) {
    return (Cell){
        {(uint16_t)black_shapes, (uint16_t)white_shapes},
        {pattern_table[rule == RULE_RENJU][black_shapes], pattern_table[0][white_shapes]},
    };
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

void board_setup(Board *board, const Position *position) {
    memset(board, 0, offsetof(Board, steps));
    memset(&board->lines, 0xff, sizeof board->lines);
    board->size = position->size;
    board->rule = position->rule;
    board->to_play = position->to_play;
    board->hash = position->to_play == WHITE ? WHITE_TO_PLAY_HASH : 0;
    for (int y = 0; y < board->size; y++) {
        for (int x = 0; x < board->size; x++) {
            Point point = point_at(x, y);
            Stone stone = position_stone(position, point);
            lines_toggle(&board->lines, point, (Stone)(STONE_WALL ^ stone));
            if (stone == STONE_NONE) {
                set_add(&board->empty, point);
                board->empty_count++;
            } else {
                board->hash ^= stone_hash[stone - 1][point];
                mark_near(board, point);
            }
        }
    }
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
        store_cell(board, point, cell_of(board->rule, black, white));
    }
}

static inline CellChange *change_cell(Board *board, CellChange *log, Point point, Cell cell) {
    *log = (CellChange){board->cells[point], {cell.summary[BLACK], cell.summary[WHITE]}, point};
    store_cell(board, point, cell);
    return log + 1;
}

static inline CellChange *update_line(Board *board, CellChange *log, Point move, int direction) {
    Rule rule = board->rule;
    const uint8_t *shapes = shape_table[rule];
    uint64_t key = board->lines.keys[direction][line_index(move, direction)];
    int centre = line_offset(move, direction), shift = 4 * direction;
    /* Where an overline wins, the fifth cell out cannot matter. */
    uint64_t reach = rule == RULE_FREESTYLE ? 0x0ffffc : 0x3fffff;
    uint64_t empties = ~(key | key >> 1) & LOW_BIT_OF_EACH_CELL & reach << (2 * (centre - REACH));
    for (; empties; empties &= empties - 1) {
        int offset = __builtin_ctzll(empties) >> 1;
        Point point = move + (offset - centre) * direction_step(direction);
        unsigned both = shapes[window_state(key_window(key, offset) & (Window)reach)];
        const Cell *old = &board->cells[point];
        unsigned black = (old->shapes[BLACK] & ~(15U << shift)) | (both & 15) << shift;
        unsigned white = (old->shapes[WHITE] & ~(15U << shift)) | (both >> 4) << shift;
        log = change_cell(board, log, point, cell_of(rule, black, white));
    }
    return log;
}

uint64_t board_hash_after(const Board *board, Point move) {
    return board->hash ^ WHITE_TO_PLAY_HASH ^ (move == PASS ? 0 : stone_hash[board->to_play][move]);
}

void board_make(Board *board, Point move) {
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
    CellChange *log = change_cell(board, &board->changes[step->first_change], move, (Cell){0});
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++) log = update_line(board, log, move, d);
    step->end_change = (int)(log - board->changes);
}

void board_undo(Board *board) {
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
        store_cell(board, change->point, change->before);
}
