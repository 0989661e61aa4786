#include "engine/fs05/move.h"

#include "engine/board/renju.h"
#include "engine/fs05/lag.h"

enum { TEST_COUNT = 9 };

static int urgency_of(const SideGrids *own, const SideGrids *enemy) {
    if (enemy->max_spoil <= 1 || enemy->max_flag >= FLAG_OPEN_FOUR) return 0;
    if (own->max_flag == FLAG_FOUR_DILAY) return enemy->max_flag > FLAG_FOUR_DILAY ? 2 : 0;
    if (own->max_flag > FLAG_FOUR_DILAY) return 0;
    int special_threes = 0;
    for (Special kind = 0; kind <= SPECIAL_DOUBLE_THREE; kind++)
        special_threes += own->counts[kind];
    if (special_threes) return enemy->max_flag >= FLAG_FOUR_DILAY ? 2 : 0;
    return enemy->max_flag >= FLAG_THREE_DILAY ? 1 : 0;
}

/* The first of the guide's tests that the square passes. */
static int first_test_passed(const SideGrids *own, const SideGrids *enemy, int urgency,
                             Point square) {
    int ours = own->grid[GRID_FLAG][square], theirs = enemy->grid[GRID_FLAG][square];
    const bool passed[TEST_COUNT] = {
        theirs >= FLAG_FOUR_THREE,
        theirs == FLAG_FOUR_DOUBLE_DELAY,
        theirs == FLAG_FOUR_DILAY,
        own->grid[GRID_SPARE_FOUR][square] != 0,
        ours >= FLAG_FOUR,
        urgency == 1 ? special_of_flag(theirs) == SPECIAL_DOUBLE_THREE
                     : ours == FLAG_THREE_DOUBLE_DILAY,
        urgency == 1 ? theirs == FLAG_THREE_DOUBLE_DILAY : ours == FLAG_THREE_DILAY,
        ours >= FLAG_THREE,
        true,
    };
    int test = 0;
    while (!passed[test]) test++;
    return test;
}

DelayDefence delay_defence(const Board *board, const Grids *grids) {
    const SideGrids *own = &grids->side[board->to_play];
    const SideGrids *enemy = &grids->side[opponent_of(board->to_play)];
    DelayDefence defence = {urgency_of(own, enemy), NO_POINT};
    if (!defence.urgency) return defence;
    int best_test = TEST_COUNT;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point square; (square = set_next(&cursor));) {
        if (enemy->grid[GRID_SPOIL][square] != enemy->max_spoil) continue;
        if (!board_allows(board, square, board->to_play)) continue;
        int test = first_test_passed(own, enemy, defence.urgency, square);
        if (test < best_test) {
            best_test = test;
            defence.square = square;
        }
    }
    return defence;
}
