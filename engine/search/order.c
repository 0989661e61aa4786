/* Which moves to try first. */
#include "engine/board/renju.h"
#include "engine/search/searcher.h"

void searcher_order(const Searcher *searcher, const PointSet *points, MoveList *list) {
    const Board *board = &searcher->board;
    Colour us = board->to_play, them = opponent_of(us);
    list->count = 0;
    SetCursor cursor = set_cursor(points);
    for (Point move; (move = set_next(&cursor));) {
        if (!board_allows(board, move, us)) continue;
        move_list_add(list, move,
                      pattern_weights.order[OWN][board_pattern(board, move, us)] +
                          pattern_weights.order[ENEMY][board_pattern(board, move, them)]);
    }
}
