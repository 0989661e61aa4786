#include "engine/eval/inference.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

/* The point's slot in this position, made as a copy of its last if it has none yet. Those from
 * `first_slot` on are this position's, and `*end_slot` is the next free one. */
static inline CellInput *input_of(Inference *inference, Point point, int first_slot,
                                  int *end_slot) {
    uint16_t last = inference->slot_of[point];
    if (last >= first_slot) return &inference->inputs[last];
    CellInput *input = &inference->inputs[*end_slot];
    memcpy(input->rows, inference->inputs[last].rows, sizeof input->rows);
    input->point = (uint16_t)point;
    input->replaces = last;
    inference->slot_of[point] = (uint16_t)(*end_slot)++;
    return input;
}

static inline void set_patterns(CellInput *input, uint32_t summary) {
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        input->patterns[colour] = (uint16_t)summary_pattern(half_of(summary, colour));
}

/* Replays a move from the board's log. Returns the next free slot. */
static inline int apply_step(Inference *inference, const Board *board, const BoardStep *step,
                             int first_slot, int slot) {
    const CellChange *change = &board->changes[step->first_change],
                     *end = &board->changes[step->end_change];
    const Lanes *windows = inference->network->windows;
    /* A stone gets the inputs of a dead point far from any stone, whose lanes are zero. */
    CellInput *input = input_of(inference, step->move, first_slot, &slot);
    memset(input, 0, offsetof(CellInput, point));
    while (++change < end) {
        int row = window_row(change_window(change));
        __builtin_prefetch(&windows[row]);
        input = input_of(inference, change_point(change), first_slot, &slot);
        input->rows[change_direction(change)] = (uint16_t)row;
        set_patterns(input, change->summary_after);
    }
    return slot;
}

/* Fills in the pooled lanes and both layers. */
static inline void run_layers(const Inference *inference, const Board *board,
                              int16_t values[HEAD_VALUES]) {
    const Network *network = inference->network;
    const Scaling scaling = {LAYER_SHIFT, 0, LAYER_LIMIT};
    int16_t *first = &values[2 * VIEW_LANES], *second = first + WIDTH;
    const uint16_t *own = inference->top->sums[board->to_play];
    const uint16_t *enemy = inference->top->sums[opponent_of(board->to_play)];
    const int32_t *by_situation = network->situation_bias[situation_of(board)];
    const int32_t *by_rule = network->rule_bias[rule_context(board)];
    int32_t bias[WIDTH];
    for (int i = 0; i < VIEW_LANES; i++) {
        int16_t ours = (int16_t)(own[i] >> 1), theirs = (int16_t)(enemy[i] >> 1);
        values[i] = (int16_t)(ours < LAYER_LIMIT ? ours : LAYER_LIMIT);
        values[VIEW_LANES + i] = (int16_t)(theirs < LAYER_LIMIT ? theirs : LAYER_LIMIT);
    }
    for (int i = 0; i < WIDTH; i++) bias[i] = by_situation[i] + by_rule[i];
    inference->kernels->layer(values, VIEW_LANES, network->first, bias, scaling, first);
    inference->kernels->layer(first, WIDTH / 2, network->second, network->second_bias, scaling,
                              second);
}

static inline int32_t logit_of(const int16_t *values, const int16_t *weights) {
    int32_t logit = 0;
    for (int i = 0; i < HEAD_VALUES; i++) logit += values[i] * weights[i];
    return logit;
}

static void run_head(Inference *inference, const Board *board) {
    _Alignas(32) int16_t values[HEAD_VALUES];
    run_layers(inference, board, values);
    memcpy(inference->top->hidden, &values[2 * VIEW_LANES], sizeof inference->top->hidden);
    int64_t logit = logit_of(values, inference->network->value);
    inference->top->score = clamp_int((int)(logit * SCORE_PER_LOGIT >> LOGIT_SHIFT),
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
    run_head(inference, board);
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
    for (Point point; (point = set_next(&cursor));) {
        CellInput *input = input_of(inference, point, 1, &slot);
        set_patterns(input, board->cells[point].summary);
        for (int d = 0; d < DIRECTIONS; d++)
            input->rows[d] = (uint16_t)window_row(lines_window(&board->lines, point, d));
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
        if (step->move != PASS) slot = apply_step(inference, board, step, first_slot, slot);
    memcpy((++inference->top)->sums, base->sums, sizeof base->sums);
    finish_frame(inference, board, first_slot, slot);
    return inference->top;
}

Score inference_score(Inference *inference, const Board *board) {
    return catch_up(inference, board)->score;
}

double inference_draw_share(Inference *inference, const Board *board) {
    const Network *network = inference->network;
    _Alignas(32) int16_t values[HEAD_VALUES];
    catch_up(inference, board);
    run_layers(inference, board, values);
    double logit = (double)logit_of(values, network->draw) + network->draw_bias[room_class(board)];
    return 1 / (1 + exp(-ldexp(logit, -LOGIT_SHIFT)));
}

static Lanes query_of(const Inference *inference, const Board *board, QueryKind kind) {
    const Network *network = inference->network;
    Lanes query;
    for (Colour view = BLACK; view <= WHITE; view++) {
        int side = view != board->to_play;
        int16_t wide[VIEW_LANES];
        for (int block = 0; block < VIEW_BLOCKS; block++)
            inference->kernels->layer(
                inference->top->hidden, WIDTH / 2, network->query[kind][side][block],
                &network->query_bias[kind][side][block * WIDTH],
                (Scaling){QUERY_SHIFT, -INT8_MAX, INT8_MAX}, &wide[block * WIDTH]);
        for (int i = 0; i < VIEW_LANES; i++) query.view[view][i] = (int8_t)wide[i];
    }
    return query;
}

void inference_add_merits(Inference *inference, const Board *board, bool with_neighbours,
                          int32_t *keys, int count) {
    catch_up(inference, board);
    Lanes query = query_of(inference, board, QUERY_OWN_LANES);
    inference->kernels->add_merits(&query, inference->lanes, inference->slot_of, keys, count);
    if (!with_neighbours) return;
    query = query_of(inference, board, QUERY_MIXED_LANES);
    inference->kernels->add_mixed_merits(&query, &inference->network->mixer,
                                         board->to_play == WHITE, inference->lanes,
                                         inference->slot_of, keys, count);
}
