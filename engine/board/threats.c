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

/* The points where one enemy stone lowers the threat that `attacker` would make at `point`. */
static PointSet spoilers_of(const Board *board, Colour attacker, Point point, Threat threat) {
    PointSet spoilers = {0};
    set_add(&spoilers, point);
    /* Only caro lets a five be stopped from a distance. */
    if (threat == THREAT_FIVE && !rule_is_caro(board->rule)) return spoilers;

    const uint16_t *patterns = pattern_table[board_restricts(board, attacker)];
    Stone enemy = stone_of(opponent_of(attacker));
    for (int d = 0; d < DIRECTIONS; d++) {
        if (board_shape(board, point, attacker, d) < SHAPE_FOUR) continue;
        unsigned other_lines = half_of(board->cells[point].shapes, attacker) & ~(15U << (4 * d));
        Window window = lines_window(&board->lines, point, d);
        for (int at = -REACH; at <= REACH; at++) {
            if (window_stone(window, at) != STONE_NONE) continue;
            unsigned left = window_shape(board->rule, window_with(window, at, enemy), attacker);
            if (summary_threat(patterns[other_lines | left << (4 * d)]) < threat)
                set_add(&spoilers, point + at * direction_step(d));
        }
    }
    return spoilers;
}

bool threats_stoppers(const Board *board, Colour attacker, Threat threat, PointSet *stoppers) {
    assert(threat == THREAT_FIVE || threat == THREAT_OPEN_FOUR);
    if (!board_has(board, attacker, threat)) return false;
    bool found = false;
    *stoppers = board->empty;
    SetCursor cursor = set_cursor(&board->threats.fours[attacker]);
    for (Point point; (point = set_next(&cursor));) {
        if (board_threat(board, point, attacker) != threat || !board_allows(board, point, attacker))
            continue;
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
        if (best && board_pattern(board, point, attacker) <= board_pattern(board, best, attacker))
            continue;
        if (board_allows(board, point, board->to_play)) best = point;
    }
    return best;
}
