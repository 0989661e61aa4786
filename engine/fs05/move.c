#include "engine/fs05/move.h"

#include <stdlib.h>

#include "engine/board/random.h"
#include "engine/board/threats.h"
#include "engine/fs05/lag.h"

/* Squares are compared field by field: an earlier rule, then each strength in turn. */
typedef struct {
    Reason reason;
    int strength[3];
    uint64_t lot;
} Merit;

typedef struct {
    const Board *board;
    const SideGrids *own, *enemy;
    Point delay_square;
    PointSet stops; /* the squares that leave the opponent no five, or else no open four */
} Scene;

static bool is_on_edge(const Board *board, Point point) {
    int x = point_x(point), y = point_y(point);
    return x == 0 || y == 0 || x == board->size - 1 || y == board->size - 1;
}

static bool opens_in_centre(const Board *board) {
    int stones = board->size * board->size - board->empty_count;
    if (stones != 1) return stones == 0;
    for (int y = 1; y < board->size - 1; y++)
        for (int x = 1; x < board->size - 1; x++)
            if (!board_is_empty(board, point_at(x, y))) return false;
    return true;
}

static int quiet_value(const Scene *scene, Point square) {
    static const int building[LAG_COUNT] = {0, 12, 20, 44, 16, 200, 1000};
    static const int blocking[LAG_COUNT] = {0, 9, 13, 36, 28, 150, 800};
    int value = 0, middle = scene->board->size / 2;
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++) {
        Window window = lines_window(&scene->board->lines, square, d);
        /* A stone's two bits differ, unlike a wall's. */
        Window stones = window ^ window >> 1;
        value += building[scene->own->lags[square][d]] + blocking[scene->enemy->lags[square][d]] +
                 2 * (int)((stones >> 2 * (REACH - 1) & 1) + (stones >> 2 * (REACH + 1) & 1));
    }
    return 8 * value - abs(point_x(square) - middle) - abs(point_y(square) - middle);
}

/* The guide's choice between the ends of a three, among those that really stop it. */
static Merit three_block_merit(const Scene *scene, Point square) {
    Stone enemy = stone_of(opponent_of(scene->board->to_play));
    Merit merit = {.reason = REASON_BLOCK_THREE, .strength = {set_has(&scene->stops, square)}};
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            Point point = square + dy * STRIDE + dx;
            if (is_on_edge(scene->board, point)) continue;
            int flag = scene->enemy->grid[GRID_FLAG][point];
            merit.strength[1] += board_stone(scene->board, point) == enemy;
            merit.strength[2] += flag >= FLAG_THREE ? flag : 0;
        }
    }
    return merit;
}

static Merit merit_of(const Scene *scene, Point square) {
    /* A double three wins unless the opponent has fours, so it outranks a four's dilay. */
    static const int ranks[SPECIAL_COUNT + 1] = {1, 2, 4, 5, 3, 6, 7, 8, 9, 0};
    int ours = scene->own->grid[GRID_FLAG][square], theirs = scene->enemy->grid[GRID_FLAG][square];
    int own_rank = ranks[special_of_flag(ours)], enemy_rank = ranks[special_of_flag(theirs)];
    int quiet = quiet_value(scene, square);
    bool stops = set_has(&scene->stops, square);
    if (ours >= FLAG_FIVE) return (Merit){REASON_FIVE, {quiet}, 0};
    if (theirs >= FLAG_FIVE || (stops && scene->enemy->max_flag >= FLAG_FIVE))
        return (Merit){REASON_BLOCK_FIVE, {stops, theirs >= FLAG_FIVE, quiet}, 0};
    if (ours >= FLAG_FOUR_DELAY) return (Merit){REASON_ATTACK, {own_rank, quiet}, 0};
    if (theirs >= FLAG_OPEN_FOUR) return three_block_merit(scene, square);
    /* Where a three's own squares are forbidden or excluded, another point may still stop it. */
    if (stops) return (Merit){REASON_BLOCK_THREE, {1, -1, quiet}, 0};
    if (square == scene->delay_square) return (Merit){REASON_MORE_DELAY, {0}, 0};
    if (enemy_rank > own_rank) return (Merit){REASON_BLOCK, {2 * enemy_rank, quiet}, 0};
    if (own_rank) return (Merit){REASON_BUILD, {2 * own_rank + 1, quiet}, 0};
    return (Merit){REASON_QUIET, {quiet}, 0};
}

static bool is_merely_quiet(const Scene *scene, Point square) {
    return scene->own->grid[GRID_FLAG][square] < FLAG_THREE &&
           scene->enemy->grid[GRID_FLAG][square] < FLAG_THREE && square != scene->delay_square &&
           !set_has(&scene->stops, square);
}

static bool is_better(const Merit *a, const Merit *b) {
    /* Blocking and building compete on strength alone. */
    Reason rule_a = a->reason == REASON_BUILD ? REASON_BLOCK : a->reason;
    Reason rule_b = b->reason == REASON_BUILD ? REASON_BLOCK : b->reason;
    if (rule_a != rule_b) return rule_a < rule_b;
    for (int i = 0; i < 3; i++)
        if (a->strength[i] != b->strength[i]) return a->strength[i] > b->strength[i];
    return a->lot > b->lot;
}

Fs05Choice fs05_choose(const Board *board, const Grids *grids, const PointSet *choices,
                       uint64_t seed) {
    Point centre = point_at(board->size / 2, board->size / 2);
    if (opens_in_centre(board) && set_has(choices, centre))
        return (Fs05Choice){centre, REASON_OPENING};

    Colour enemy = opponent_of(board->to_play);
    Scene scene = {
        .board = board,
        .own = &grids->side[board->to_play],
        .enemy = &grids->side[enemy],
        .delay_square = delay_defence(board, grids).square,
    };
    Threat danger = board_has(board, enemy, THREAT_FIVE) ? THREAT_FIVE : THREAT_OPEN_FOUR;
    if (!threats_stoppers(board, enemy, danger, &scene.stops)) scene.stops = (PointSet){0};

    Point best = NO_POINT;
    Merit best_merit = {0};
    SetCursor cursor = set_cursor(choices);
    for (Point square; (square = set_next(&cursor));) {
        /* Most squares are dismissed here. */
        if (best != NO_POINT && is_merely_quiet(&scene, square) &&
            (best_merit.reason != REASON_QUIET ||
             quiet_value(&scene, square) < best_merit.strength[0]))
            continue;
        Merit merit = merit_of(&scene, square);
        merit.lot = random_mix(seed ^ stone_hash[BLACK][square]);
        if (best == NO_POINT || is_better(&merit, &best_merit)) {
            best = square;
            best_merit = merit;
        }
    }
    return (Fs05Choice){best, best_merit.reason};
}
