#include "engine/eval/inference.h"

#include <assert.h>
#include <string.h>

/* Gives the point a new slot, with the windows that it had and the patterns that it has now. */
static inline void renew_cell(Inference *inference, const Board *board, Point point, int slot) {
    CellInput *input = &inference->inputs[slot];
    uint16_t replaces = inference->slot_of[point];
    memcpy(input->rows, inference->inputs[replaces].rows, sizeof input->rows);
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        input->patterns[colour] = (uint16_t)board_pattern(board, point, colour);
    input->point = (uint16_t)point;
    input->replaces = replaces;
    inference->slot_of[point] = (uint16_t)slot;
}

/* Returns the next free slot. Those from `first_slot` on are already this position's. */
static int renew_lines(Inference *inference, const Board *board, Point move, int first_slot,
                       int slot) {
    /* A stone gets the inputs of a dead point far from any stone, whose lanes are zero. */
    renew_cell(inference, board, move, slot);
    memset(inference->inputs[slot++].rows, 0, sizeof inference->inputs->rows);
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++) {
        LineWalk walk = line_walk(&board->lines, board->rule, move, d);
        for (; walk.empties; walk.empties &= walk.empties - 1) {
            Point point = walk_point(&walk);
            int row = window_row(walk_window(&walk)), own = inference->slot_of[point];
            __builtin_prefetch(&inference->network->windows[row]);
            if (own < first_slot) renew_cell(inference, board, point, own = slot++);
            inference->inputs[own].rows[d] = (uint16_t)row;
        }
    }
    return slot;
}

static void run_head(const Network *network, const Kernels *kernels, const Board *board,
                     Frame *frame) {
    const Scaling scaling = {LAYER_SHIFT, 0, LAYER_LIMIT};
    _Alignas(32) int16_t values[4 * WIDTH];
    int16_t *first = &values[2 * WIDTH], *second = &values[3 * WIDTH];
    const uint16_t *own = frame->sums[board->to_play];
    const uint16_t *enemy = frame->sums[opponent_of(board->to_play)];
    const int32_t *by_situation = network->situation_bias[situation_of(board)];
    const int32_t *by_rule = network->rule_bias[rule_context(board)];
    int32_t bias[WIDTH], logit = 0;
    for (int i = 0; i < WIDTH; i++) {
        int16_t ours = (int16_t)(own[i] >> 1), theirs = (int16_t)(enemy[i] >> 1);
        values[i] = (int16_t)(ours < LAYER_LIMIT ? ours : LAYER_LIMIT);
        values[WIDTH + i] = (int16_t)(theirs < LAYER_LIMIT ? theirs : LAYER_LIMIT);
        bias[i] = by_situation[i] + by_rule[i];
    }
    kernels->layer(values, WIDTH, network->first, bias, scaling, first);
    kernels->layer(first, WIDTH / 2, network->second, network->second_bias, scaling, second);
    for (int i = 0; i < 4 * WIDTH; i++) logit += values[i] * network->value[i];
    memcpy(frame->hidden, first, sizeof frame->hidden);
    frame->score = clamp_int((int)((int64_t)logit * SCORE_PER_LOGIT >> LOGIT_SHIFT),
                             -SCORE_EVAL_LIMIT, SCORE_EVAL_LIMIT);
}

/* The top frame has the sums from before these slots. */
static void finish_frame(Inference *inference, const Board *board, int first_slot, int end_slot) {
    const Network *network = inference->network;
    Frame *frame = inference->top;
    assert(end_slot <= MAX_SLOTS);
    frame->hash = board->hash;
    frame->ply = board->ply;
    frame->end_slot = end_slot;
    CellBatch batch = {
        network->windows,
        {network->patterns[weight_set(board, BLACK)], network->patterns[weight_set(board, WHITE)]},
        inference->inputs,
        inference->lanes,
        first_slot,
        end_slot,
    };
    inference->kernels->update_cells(&batch, frame->sums);
    run_head(network, inference->kernels, board, frame);
}

void inference_reset(Inference *inference, const Board *board, const Network *network,
                     const Kernels *kernels) {
    assert(board->ply == 0);
    inference->network = network;
    inference->kernels = kernels;
    inference->top = inference->frames;
    *inference->top = (Frame){0};
    inference->inputs[0] = (CellInput){0};
    inference->lanes[0] = (Lanes){0};
    memset(inference->slot_of, 0, sizeof inference->slot_of);
    int slot = 1;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor)); slot++) {
        renew_cell(inference, board, point, slot);
        for (int d = 0; d < DIRECTIONS; d++)
            inference->inputs[slot].rows[d] =
                (uint16_t)window_row(lines_window(&board->lines, point, d));
    }
    finish_frame(inference, board, 1, slot);
}

static void drop_frame(Inference *inference) {
    assert(inference->top > inference->frames);
    const Frame *frame = inference->top--;
    for (int slot = frame[-1].end_slot; slot < frame->end_slot; slot++)
        inference->slot_of[inference->inputs[slot].point] = inference->inputs[slot].replaces;
}

static const Frame *catch_up(Inference *inference, const Board *board) {
    while (inference->top->ply > board->ply ||
           inference->top->hash != board_hash_at(board, inference->top->ply))
        drop_frame(inference);
    const Frame *base = inference->top;
    if (base->ply == board->ply) return base;
    int first_slot = base->end_slot, slot = first_slot;
    for (const BoardStep *step = &board->steps[base->ply]; step < &board->steps[board->ply]; step++)
        if (step->move != PASS) slot = renew_lines(inference, board, step->move, first_slot, slot);
    memcpy((++inference->top)->sums, base->sums, sizeof base->sums);
    finish_frame(inference, board, first_slot, slot);
    return inference->top;
}

Score inference_score(Inference *inference, const Board *board) {
    return catch_up(inference, board)->score;
}

void inference_add_merits(Inference *inference, const Board *board, int32_t *keys, int count) {
    const Frame *frame = catch_up(inference, board);
    const Network *network = inference->network;
    Lanes query;
    for (Colour view = BLACK; view <= WHITE; view++) {
        int side = view != board->to_play;
        int16_t wide[WIDTH];
        inference->kernels->layer(frame->hidden, WIDTH / 2, network->query[side],
                                  network->query_bias[side],
                                  (Scaling){QUERY_SHIFT, -INT8_MAX, INT8_MAX}, wide);
        for (int i = 0; i < WIDTH; i++) query.view[view][i] = (int8_t)wide[i];
    }
    inference->kernels->add_merits(&query, inference->lanes, inference->slot_of, keys, count);
}
