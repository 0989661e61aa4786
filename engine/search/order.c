#include "engine/search/order.h"

#include <stdlib.h>

#include "engine/board/renju.h"
#include "engine/eval/weights.h"

enum { SUCCESS_LIMIT = 1 << 13 };

void order_moves(const Board *board, const History *history, const PointSet *points,
                 MoveList *list) {
    static const History none = {.tuning = &pattern_tuning};
    if (!history) history = &none;
    Colour us = board->to_play, them = opponent_of(us);
    const ColourWeights *own = weights_of(board, us), *enemy = weights_of(board, them);
    int lane = merit_lane(board), count = 0;
    bool restricted = board_restricts(board, us);
    Point last = board_recent_move(board, 1), own_last = board_recent_move(board, 2);
    Point killer = history->killers[board->ply], counter = history->counters[us][last];
    const Tuning tuning = *history->tuning;
    SetCursor cursor = set_cursor(points);
    for (Point move; (move = set_next(&cursor));) {
        if (restricted && !board_allows(board, move, us)) continue;
        bool attacks = board_threat(board, move, us) >= THREAT_THREE;
        int merit = own->pattern[board_pattern(board, move, us)].merit[LANE_OWN + lane] +
                    enemy->pattern[board_pattern(board, move, them)].merit[LANE_ENEMY + lane] +
                    own->nearness[0][attacks][nearness_of(move, last)] +
                    own->nearness[1][attacks][nearness_of(move, own_last)] +
                    history->success[us][attacks][move] * tuning.history_merit / SUCCESS_LIMIT +
                    (move == killer) * tuning.killer_merit +
                    (move == counter) * tuning.counter_merit;
        list->keys[count++] = move_list_key(move, merit);
    }
    list->count = count;
}

Point order_best(const Board *board, const PointSet *points) {
    MoveList list;
    int merit = 0;
    order_moves(board, NULL, points, &list);
    return move_list_take(&list, &merit);
}

static void reward(History *history, const Board *board, Point move, int amount) {
    Colour us = board->to_play;
    int16_t *success = &history->success[us][board_threat(board, move, us) >= THREAT_THREE][move];
    *success = (int16_t)(*success + amount - *success * abs(amount) / SUCCESS_LIMIT);
}

void order_learn(History *history, const Board *board, Point best, const Point *failed,
                 int failed_count, int depth) {
    int amount = min_int(8 * depth, SUCCESS_LIMIT / 4);
    history->killers[board->ply] = best;
    history->counters[board->to_play][board_recent_move(board, 1)] = (int16_t)best;
    reward(history, board, best, amount);
    for (int i = 0; i < failed_count; i++) reward(history, board, failed[i], -amount);
}
