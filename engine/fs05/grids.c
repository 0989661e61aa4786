#include "engine/fs05/move.h"

#include <string.h>

#include "engine/board/renju.h"
#include "engine/fs05/lag.h"

typedef enum { STRUCTURE_NONE, STRUCTURE_DILAY, STRUCTURE_DELAY } Structure;

/* The cells of one line around a square, one bit each; the square itself is bit CENTRE. */
enum { CENTRE = 4 };
typedef struct {
    unsigned own, empty, four_marks, three_marks;
} Signs;

static Lag best_lag_off_line(const uint8_t lags[DIRECTIONS], int line) {
    int best = LAG_NONE;
    for (int d = 0; d < DIRECTIONS; d++)
        if (d != line) best = max_int(best, lags[d]);
    return (Lag)best;
}

static Signs read_signs(const Board *board, const SideGrids *side, Colour colour, Point square,
                        int line) {
    Signs signs = {0};
    Window window = lines_window(&board->lines, square, line);
    int step = direction_step(line);
#pragma GCC unroll 9
    for (int at = -CENTRE; at <= CENTRE; at++) {
        unsigned bit = 1U << (at + CENTRE);
        Stone stone = window_stone(window, at);
        Point point = square + at * step;
        signs.own |= stone == stone_of(colour) ? bit : 0;
        signs.empty |= stone == STONE_NONE ? bit : 0;
        if (at == 0 || side->grid[GRID_FLAG][point] < FLAG_THREE) continue;
        Lag lag = best_lag_off_line(side->lags[point], line);
        if (lag >= LAG_FOUR) signs.four_marks |= bit;
        else if (lag == LAG_THREE) signs.three_marks |= bit;
    }
    return signs;
}

/* Of nine bits. Without a popcount instruction, the builtin is a library call. */
static int count_bits(unsigned bits) {
    static const uint8_t counts[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return counts[bits & 15] + counts[bits >> 4 & 15] + (int)(bits >> 8);
}

static inline Structure structure_in(const Signs *signs, unsigned cells, int needed,
                                     int threes_in_delay) {
    if (cells & ~(signs->own | signs->empty)) return STRUCTURE_NONE;
    int shortfall = needed - 1 - count_bits(signs->own & cells);
    if (shortfall < 1) return STRUCTURE_NONE;
    int threes_needed = shortfall - count_bits(signs->four_marks & cells);
    if (threes_needed > count_bits(signs->three_marks & cells)) return STRUCTURE_NONE;
    return threes_needed <= threes_in_delay ? STRUCTURE_DELAY : STRUCTURE_DILAY;
}

static Structure best_structure(const Signs *signs) {
    int best = STRUCTURE_NONE;
    if (!(signs->four_marks | signs->three_marks)) return STRUCTURE_NONE;
#pragma GCC unroll 5
    for (int first = 0; first <= CENTRE; first++) {
        best = max_int(best, (int)structure_in(signs, 0x1fU << first, 4, 1));
        unsigned ends = 0x21U << first >> 1;
        if (first > 0 && (signs->empty & ends) == ends)
            best = max_int(best, (int)structure_in(signs, 0xfU << first, 3, 0));
    }
    return (Structure)best;
}

/* Raises a plain three or four that starts a delay or dilay. */
static int special_flag(const Board *board, const SideGrids *side, Colour colour, Point square) {
    int flag = side->grid[GRID_FLAG][square];
    bool three = flag < FLAG_THREE_DILAY;
    if (!three && (flag < FLAG_FOUR || flag >= FLAG_FOUR_DILAY)) return flag;
    int found[3] = {0};
    for (int line = 0; line < DIRECTIONS; line++) {
        if (best_lag_off_line(side->lags[square], line) < LAG_THREE) continue;
        Signs signs = read_signs(board, side, colour, square, line);
        found[best_structure(&signs)]++;
    }
    int delays = found[STRUCTURE_DELAY], dilays = found[STRUCTURE_DILAY];
    if (delays)
        return three ? FLAG_THREE_DELAY : delays > 1 ? FLAG_FOUR_DOUBLE_DELAY : FLAG_FOUR_DELAY;
    if (dilays)
        return !three ? FLAG_FOUR_DILAY : dilays > 1 ? FLAG_THREE_DOUBLE_DILAY : FLAG_THREE_DILAY;
    return flag;
}

Special special_of_flag(int flag) {
    if (flag >= FLAG_OPEN_FOUR) return SPECIAL_OPEN_FOUR;
    if (flag >= FLAG_FOUR_THREE) return SPECIAL_FOUR_THREE;
    if (flag >= FLAG_FOUR_DILAY) return (Special)(SPECIAL_FOUR_DILAY + flag - FLAG_FOUR_DILAY);
    if (flag >= FLAG_FOUR || flag < FLAG_THREE_DILAY) return SPECIAL_NONE;
    return (Special)min_int(SPECIAL_THREE_DILAY + flag - FLAG_THREE_DILAY, SPECIAL_DOUBLE_THREE);
}

static bool leaves_spare_four(const uint8_t lags[DIRECTIONS]) {
    int count[LAG_COUNT] = {0};
    for (int d = 0; d < DIRECTIONS; d++) count[lags[d]]++;
    return count[LAG_FOUR] == 1 && !count[LAG_OPEN_FOUR] && !count[LAG_FIVE] &&
           count[LAG_THREE] + count[LAG_CLOSED_THREE] > 0;
}

static int digit_sum(int total) {
    return total > 999 ? 0 : total / 100 + total / 10 % 10 + total % 10;
}

/* Credits each special square's weight to the points on `line` that would spoil it. */
static void add_spoilers(const Board *board, SideGrids *side, Colour colour,
                         const PointSet *special, int line) {
    uint16_t totals[POINT_COUNT] = {0};
    PointSet spoilers = {0};
    Stone enemy = stone_of(opponent_of(colour));
    SetCursor cursor = set_cursor(special);
    for (Point square; (square = set_next(&cursor));) {
        Lag lag = side->lags[square][line];
        if (lag < LAG_THREE) continue;
        Window window = lines_window(&board->lines, square, line);
        for (int at = -REACH; at <= REACH; at++) {
            if (window_stone(window, at) != STONE_NONE) continue;
            if (at && window_lag(board->rule, window_with(window, at, enemy), colour) >= lag)
                continue;
            Point spoiler = square + at * direction_step(line);
            totals[spoiler] = (uint16_t)(totals[spoiler] + side->grid[GRID_WEIGHT][square]);
            set_add(&spoilers, spoiler);
        }
    }
    cursor = set_cursor(&spoilers);
    for (Point spoiler; (spoiler = set_next(&cursor));) {
        uint16_t *spoil = &side->grid[GRID_SPOIL][spoiler];
        *spoil = (uint16_t)max_int(*spoil, digit_sum(totals[spoiler]));
        if (*spoil > side->max_spoil && board_allows(board, spoiler, opponent_of(colour)))
            side->max_spoil = *spoil;
    }
}

static void finish_side(const Board *board, SideGrids *side, Colour colour,
                        const PointSet *strong) {
    static const uint16_t weights[SPECIAL_COUNT] = {1, 2, 1, 1, 10, 100, 200, 100, 1000};
    PointSet special = {0};
    SetCursor cursor = set_cursor(strong);
    for (Point square; (square = set_next(&cursor));) {
        int flag = special_flag(board, side, colour, square);
        side->grid[GRID_FLAG][square] = (uint16_t)flag;
        side->max_flag = max_int(side->max_flag, flag);
        if (leaves_spare_four(side->lags[square])) side->grid[GRID_SPARE_FOUR][square] = 1000;
        Special kind = special_of_flag(flag);
        if (kind == SPECIAL_NONE) continue;
        side->counts[kind]++;
        side->grid[GRID_WEIGHT][square] = weights[kind];
        set_add(&special, square);
    }
    if (set_is_empty(&special)) return;
    for (int line = 0; line < DIRECTIONS; line++) add_spoilers(board, side, colour, &special, line);
}

void grids_compute(const Board *board, Grids *grids) {
    memset(grids, 0, sizeof *grids);
    PointSet strong[2] = {0};
    SetCursor cursor = set_cursor(&board->empty);
    for (Point square; (square = set_next(&cursor));) {
        uint32_t both = 0; /* a byte for each direction */
#pragma GCC unroll 4
        for (int d = 0; d < DIRECTIONS; d++)
            both |= (uint32_t)
                        lag_table[board->rule][window_state(lines_window(&board->lines, square, d))]
                    << 8 * d;
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            uint32_t lags = both >> 4 * colour & 0x0f0f0f0f;
            if (!lags || !board_allows(board, square, colour)) continue;
            SideGrids *side = &grids->side[colour];
            int flag = 0;
#pragma GCC unroll 4
            for (int d = 0; d < DIRECTIONS; d++) {
                side->lags[square][d] = (uint8_t)(lags >> 8 * d);
                flag += lag_value((uint8_t)(lags >> 8 * d));
            }
            side->grid[GRID_FLAG][square] = (uint16_t)flag;
            side->max_flag = max_int(side->max_flag, flag);
            if (flag >= FLAG_THREE) set_add(&strong[colour], square);
        }
    }
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        finish_side(board, &grids->side[colour], colour, &strong[colour]);
}
