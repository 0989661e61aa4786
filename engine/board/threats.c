#include "engine/board/threats.h"

#include <assert.h>

#include "engine/board/renju.h"

Point threats_find(const Board *board, Colour colour, Threat threat) {
    if (!board_has(board, colour, threat)) return NO_POINT;
    SetCursor cursor = set_cursor(&board->threats.fours[colour]);
    for (Point point; (point = set_next(&cursor));)
        if (board_threat(board, point, colour) == threat && board_allows(board, point, colour))
            return point;
    return NO_POINT;
}

PointSet threats_points(const Board *board, Colour colour, Threat threat) {
    PointSet points = {0};
    SetCursor cursor = set_cursor(&board->threats.fours[colour]);
    for (Point point; (point = set_next(&cursor));)
        if (board_threat(board, point, colour) == threat) set_add(&points, point);
    return points;
}

/* A bit at 4 * direction for each line with a four or better. */
static unsigned shapes_at_least_four(unsigned shapes) {
    _Static_assert(SHAPE_FOUR == 10, "the top bit of a shape, and one of the next two");
    return shapes >> 3 & (shapes >> 2 | shapes >> 1) & 0x1111;
}

/* The points where one enemy stone lowers the threat that `attacker` would make at `point`. */
static PointSet spoilers_of(const Board *board, Colour attacker, Point point, Threat threat) {
    PointSet spoilers;
    set_clear(&spoilers);
    set_add(&spoilers, point);
    /* Only caro lets a five be stopped from a distance. */
    if (threat == THREAT_FIVE && !rule_is_caro(board->rule)) return spoilers;

    const uint16_t *patterns = pattern_table[board_restricts(board, attacker)];
    Window enemy = stone_of(opponent_of(attacker));
    unsigned shapes = half_of(board->cells[point].shapes, attacker);
    for (unsigned lines = shapes_at_least_four(shapes); lines; lines &= lines - 1) {
        int shift = __builtin_ctz(lines);
        unsigned other_lines = shapes & ~(15U << shift);
        LineWalk walk = line_walk(&board->lines, board->rule, point, shift / 4);
        Window window = lines_window(&board->lines, point, shift / 4);
        for (; walk.empties; walk.empties &= walk.empties - 1) {
            Window spoilt = window | enemy << __builtin_ctz(walk.empties);
            unsigned left = window_shape(board->rule, spoilt, attacker);
            set_add_if(&spoilers, walk_point(&walk),
                       summary_threat(patterns[other_lines | left << shift]) < threat);
        }
    }
    return spoilers;
}

bool threats_stoppers(const Board *board, Colour attacker, Threat threat, PointSet *stoppers) {
    assert(threat == THREAT_FIVE || threat == THREAT_OPEN_FOUR);
    int left = board->threats.count[attacker][threat];
    if (!left) return false;
    bool found = false;
    *stoppers = board->empty;
    SetCursor cursor = set_cursor(&board->threats.fours[attacker]);
    for (Point point; left && (point = set_next(&cursor));) {
        if (board_threat(board, point, attacker) != threat) continue;
        left--;
        if (!board_allows(board, point, attacker)) continue;
        PointSet spoilers = spoilers_of(board, attacker, point, threat);
        set_intersect(stoppers, &spoilers);
        found = true;
    }
    return found;
}

bool threats_depend_on_fouls(const Board *board, Colour attacker) {
    if (!board_restricts(board, attacker)) return false;
    SetCursor cursor = set_cursor(&board->threats.fours[BLACK]);
    for (Point point; (point = set_next(&cursor));)
        if (board_threat(board, point, BLACK) == THREAT_OPEN_FOUR && renju_is_suspect(board, point))
            return true;
    return false;
}

Point threats_last_stand(const Board *board) {
    Colour attacker = opponent_of(board->to_play);
    Point best = NO_POINT;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));) {
        /* A summary has the threat above the pattern. */
        if (best && half_of(board->cells[point].summary, attacker) <=
                        half_of(board->cells[best].summary, attacker))
            continue;
        if (board_allows(board, point, board->to_play)) best = point;
    }
    return best;
}
