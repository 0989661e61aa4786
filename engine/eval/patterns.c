#include "engine/eval/patterns.h"

#include <assert.h>
#include <string.h>

void patterns_reset(PatternState *state, const Board *board) {
    assert(board->ply == 0);
    /* Not zeros: 0 is the hash of the empty board. */
    memset(state, 0xff, sizeof *state);
    PatternSums *sums = &state->at_ply[0];
    *sums = (PatternSums){.hash = board->hash};
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));)
        for (Colour colour = BLACK; colour <= WHITE; colour++)
            for (int lane = 0; lane < LANES; lane++)
                sums->sum[colour][lane] += weights_of(board, colour)
                                               ->pattern[board_pattern(board, point, colour)]
                                               .value[lane];
}

static void apply_step(PatternSums *sums, const Board *board, const BoardStep *step) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const PatternWeights *patterns = weights_of(board, colour)->pattern;
        int32_t sum[LANES];
        memcpy(sum, sums->sum[colour], sizeof sum);
        for (int i = step->first_change; i < step->end_change; i++) {
            const CellChange *change = &board->changes[i];
            const int16_t *after =
                patterns[summary_pattern(half_of(change->summary_after, colour))].value;
            const int16_t *before =
                patterns[summary_pattern(half_of(change->before.summary, colour))].value;
            for (int lane = 0; lane < LANES; lane++) sum[lane] += after[lane] - before[lane];
        }
        memcpy(sums->sum[colour], sum, sizeof sum);
    }
}

static const PatternSums *catch_up(PatternState *state, const Board *board) {
    int ply = board->ply;
    while (ply > 0 && state->at_ply[ply].hash != board_hash_at(board, ply)) ply--;
    for (; ply < board->ply; ply++) {
        PatternSums *sums = &state->at_ply[ply + 1];
        *sums = sums[-1];
        sums->hash = board_hash_at(board, ply + 1);
        apply_step(sums, board, &board->steps[ply]);
    }
    return &state->at_ply[ply];
}

Score patterns_score(PatternState *state, const Board *board) {
    const PatternSums *sums = catch_up(state, board);
    Colour us = board->to_play;
    int lane = value_lane(board);
    int value = sums->sum[us][LANE_OWN + lane] + sums->sum[opponent_of(us)][LANE_ENEMY + lane] +
                weights_of(board, us)->situation[situation_of(board)];
    return clamp_int(value / VALUE_PER_SCORE, -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}
