#include "engine/search/order.h"

#include <stdlib.h>

#include "engine/board/renju.h"
#include "engine/eval/weights.h"

enum { SUCCESS_LIMIT = 1 << 13 };

/* The keys begin as bare points. */
static void list_legal(const Board *board, const PointSet *points, MoveList *list) {
    bool restricted = board_restricts(board, board->to_play);
    int count = 0;
    SetCursor cursor = set_cursor(points);
    for (Point move; (move = set_next(&cursor));) {
        list->keys[count] = move;
        count += !restricted || board_allows(board, move, BLACK);
    }
    list->count = count;
}

static void add_history(const Board *board, const History *history, MoveList *list) {
    if (!history) return;
    Colour us = board->to_play;
    const Tuning tuning = *history->tuning;
    const int16_t(*success)[POINT_COUNT] = history->success[us];
    Point killer = history->killers[board->ply],
          counter = history->counters[us][board_recent_move(board, 1)];
    int count = list->count;
    for (int i = 0; i < count; i++) {
        Point move = list->keys[i] & (POINT_COUNT - 1);
        int merit = success[board_threat(board, move, us) >= THREAT_THREE][move] *
                    tuning.history_merit / SUCCESS_LIMIT;
        list->keys[i] += merit * POINT_COUNT;
    }
    for (int i = 0; i < count; i++) {
        Point move = list->keys[i] & (POINT_COUNT - 1);
        list->keys[i] += (-(move == killer) & tuning.killer_merit * POINT_COUNT) +
                         (-(move == counter) & tuning.counter_merit * POINT_COUNT);
    }
}

void order_moves(const Board *board, const History *history, const PointSet *points,
                 MoveList *list) {
    Colour us = board->to_play, them = opponent_of(us);
    const ColourWeights *own = weights_of(board, us), *enemy = weights_of(board, them);
    int lane = merit_lane(board);
    Point last = board_recent_move(board, 1), own_last = board_recent_move(board, 2);
    list_legal(board, points, list);
    for (int i = 0, count = list->count; i < count; i++) {
        Point move = list->keys[i];
        bool attacks = board_threat(board, move, us) >= THREAT_THREE;
        int merit = own->pattern[board_pattern(board, move, us)].merit[LANE_OWN + lane] +
                    enemy->pattern[board_pattern(board, move, them)].merit[LANE_ENEMY + lane] +
                    own->nearness[0][attacks][nearness_of(move, last)] +
                    own->nearness[1][attacks][nearness_of(move, own_last)];
        list->keys[i] = move_list_key(move, merit);
    }
    add_history(board, history, list);
}

void order_by_policy(Evaluator *evaluator, const Board *board, const History *history,
                     const PointSet *points, bool with_neighbours, MoveList *list) {
    if (evaluator->kind == EVAL_PATTERNS) {
        order_moves(board, history, points, list);
        return;
    }
    Colour us = board->to_play, them = opponent_of(us);
    const MoveMerits *merits = evaluator->inference.network->merits;
    const MoveMerits *own = &merits[weight_set(board, us)],
                     *enemy = &merits[weight_set(board, them)];
    int lane = merit_lane(board);
    Point last = board_recent_move(board, 1), own_last = board_recent_move(board, 2);
    list_legal(board, points, list);
    for (int i = 0, count = list->count; i < count; i++) {
        Point move = list->keys[i];
        int kind = move_kind(board_threat(board, move, us));
        int merit = own->pattern[board_pattern(board, move, us)][LANE_OWN + lane] +
                    enemy->pattern[board_pattern(board, move, them)][LANE_ENEMY + lane] +
                    own->nearness[0][kind][nearness_of(move, last)] +
                    own->nearness[1][kind][nearness_of(move, own_last)];
        list->keys[i] = move_list_key(move, merit);
    }
    add_history(board, history, list);
    if (list->count > 1)
        inference_add_merits(&evaluator->inference, board, with_neighbours, list->keys,
                             list->count);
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
