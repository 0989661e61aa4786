#include "engine/analysis/motif.h"

#include "engine/board/renju.h"
#include "engine/board/threats.h"

/* The stones that one on `point` would join into an unbroken row. */
static PointSet row_around(const Board *board, Point point, Colour colour, int direction) {
    PointSet row = {0};
    for (int sign = -1; sign <= 1; sign += 2) {
        int step = sign * direction_step(direction);
        for (Point at = point + step; board_stone(board, at) == stone_of(colour); at += step)
            set_add(&row, at);
    }
    return row;
}

/* The move has been made. The stones with which one more on its line would make `shape`. */
static PointSet stones_towards(const Board *board, Point move, int direction, Shape shape) {
    Colour colour = opponent_of(board->to_play);
    PointSet stones = {0};
    for (int distance = -4; distance <= 4; distance++) {
        Point next = move + distance * direction_step(direction);
        if (!board_is_empty(board, next) || board_shape(board, next, colour, direction) != shape)
            continue;
        PointSet row = row_around(board, next, colour, direction);
        bool counts = shape == SHAPE_FIVE ||
                      (set_count(&row) == 3 && board_threat(board, next, colour) != THREAT_FIVE &&
                       board_allows(board, next, colour));
        if (counts && set_has(&row, move)) set_unite(&stones, &row);
    }
    set_remove(&stones, move);
    return stones;
}

static void add_line(Motif *motif, const Board *board, Point move, int direction, Shape shape) {
    PointSet row = row_around(board, move, opponent_of(board->to_play), direction);
    int length = 1 + set_count(&row);
    if (shape == SHAPE_FIVE) {
        motif->is_five = true;
        motif->row = row;
    } else if (shape == SHAPE_FOUL && length > 5) {
        if (!motif->is_five) motif->row = row;
    } else if (shape >= SHAPE_FOUR) {
        bool is_open = shape == SHAPE_OPEN_FOUR && length == 4;
        if (is_open && set_is_empty(&motif->row)) motif->row = row;
        motif->is_open_four |= is_open;
        motif->fours += shape == SHAPE_FOUR || is_open ? 1 : 2;
        PointSet stones = stones_towards(board, move, direction, SHAPE_FIVE);
        set_unite(&motif->four_stones, &stones);
    } else if (shape_is_three(shape)) {
        PointSet stones = stones_towards(board, move, direction, SHAPE_OPEN_FOUR);
        motif->threes += !set_is_empty(&stones);
        set_unite(&motif->three_stones, &stones);
    }
}

Motif motif_of(Board *board, Point move) {
    Motif motif = {0};
    Shape shapes[DIRECTIONS];
    for (int d = 0; d < DIRECTIONS; d++) shapes[d] = board_shape(board, move, board->to_play, d);
    board_make(board, move);
    for (int d = 0; d < DIRECTIONS; d++) add_line(&motif, board, move, d, shapes[d]);
    board_undo(board);
    return motif;
}

Point motif_find_five(const Board *board) {
    return threats_find(board, board->to_play, THREAT_FIVE);
}

Point motif_find_open_four(Board *board) {
    PointSet points = threats_points(board, board->to_play, THREAT_OPEN_FOUR);
    SetCursor cursor = set_cursor(&points);
    for (Point point; (point = set_next(&cursor));)
        if (board_allows(board, point, board->to_play) && motif_of(board, point).is_open_four)
            return point;
    return NO_POINT;
}
