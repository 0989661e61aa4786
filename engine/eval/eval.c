#include "engine/eval/eval.h"

#include <string.h>

static inline int worth(const uint16_t summary[2], Colour mover) {
    return pattern_weights.value[OWN][summary_pattern(summary[mover])] +
           pattern_weights.value[ENEMY][summary_pattern(summary[opponent_of(mover)])];
}

void eval_reset(Evaluator *evaluator, const Board *board) {
    memset(evaluator, 0, sizeof *evaluator);
    PatternSums *sums = &evaluator->at_ply[0];
    sums->hash = board->hash;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));)
        for (Colour mover = BLACK; mover <= WHITE; mover++)
            sums->sum[mover] += worth(board->cells[point].summary, mover);
}

static uint64_t hash_at(const Board *board, int ply) {
    return ply == board->ply ? board->hash : board->steps[ply].hash_before;
}

static const PatternSums *catch_up(Evaluator *evaluator, const Board *board) {
    int ply = board->ply;
    while (ply > 0 && evaluator->at_ply[ply].hash != hash_at(board, ply)) ply--;
    for (; ply < board->ply; ply++) {
        PatternSums sums = evaluator->at_ply[ply];
        for (int i = board->steps[ply].first_change; i < board->steps[ply].end_change; i++) {
            const CellChange *change = &board->changes[i];
            sums.sum[BLACK] +=
                worth(change->summary_after, BLACK) - worth(change->before.summary, BLACK);
            sums.sum[WHITE] +=
                worth(change->summary_after, WHITE) - worth(change->before.summary, WHITE);
        }
        sums.hash = hash_at(board, ply + 1);
        evaluator->at_ply[ply + 1] = sums;
    }
    return &evaluator->at_ply[ply];
}

Score eval_position(Evaluator *evaluator, const Board *board) {
    int sum = catch_up(evaluator, board)->sum[board->to_play];
    return clamp_int(sum, -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}
