#include "engine/eval/inference.h"

#include <assert.h>
#include <string.h>

/* A swing counts in eighths of a logit, from the odds of an ordinary position. */
enum { SWING_SHIFT = LOGIT_SHIFT - 3, USUAL_SWING = -19 };

/* Sums of 64ths and of 256ths become an eighth of themselves, in 256ths. */
enum { POOL_SHIFT = 1, MIXED_POOL_SHIFT = 3 };
#define LAYER_SCALING ((Scaling){LAYER_SHIFT, 0, LAYER_LIMIT})

/* A layer's inputs from the sums of lanes: the mover's view, and then its opponent's. */
static inline void take_sums(uint16_t sums[2][VIEW_LANES], Colour us, int shift,
                             int16_t *restrict values) {
    const uint16_t *own = sums[us], *enemy = sums[opponent_of(us)];
    for (int i = 0; i < VIEW_LANES; i++) {
        int16_t ours = (int16_t)(own[i] >> shift), theirs = (int16_t)(enemy[i] >> shift);
        values[i] = (int16_t)(ours < LAYER_LIMIT ? ours : LAYER_LIMIT);
        values[VIEW_LANES + i] = (int16_t)(theirs < LAYER_LIMIT ? theirs : LAYER_LIMIT);
    }
}

/* Fills in the pooled lanes and both layers. */
static inline void run_layers(const Inference *inference, const Board *board,
                              int16_t values[HEAD_VALUES]) {
    const Network *network = inference->network;
    int16_t *first = &values[2 * VIEW_LANES], *second = first + WIDTH;
    const int32_t *by_situation = network->situation_bias[situation_of(board)];
    const int32_t *by_rule = network->rule_bias[rule_context(board)];
    int32_t bias[WIDTH];
    take_sums(inference->top->sums, board->to_play, POOL_SHIFT, values);
    for (int i = 0; i < WIDTH; i++) bias[i] = by_situation[i] + by_rule[i];
    inference->kernels->layer(values, VIEW_LANES, network->first, bias, LAYER_SCALING, first);
    inference->kernels->layer(first, WIDTH / 2, network->second, network->second_bias,
                              LAYER_SCALING, second);
}

static Mixing mixing_of(const Inference *inference, const Board *board, MixerKind kind) {
    return (Mixing){&inference->network->mixers[kind], board->cells, inference->lanes,
                    inference->slot_of, board->to_play};
}

/* Fills in the first layer, the hot points' pooled mixed lanes, and the layer over those two. */
static void run_close_layer(const Inference *inference, const Board *board,
                            int16_t values[HEAD_VALUES]) {
    const Network *network = inference->network;
    const Mixing mixing = mixing_of(inference, board, MIXER_OF_THREATS);
    uint16_t points[MAX_CELLS], sums[2][VIEW_LANES];
    int count = 0;
    SetCursor cursor = set_cursor(&board->threats.hot);
    for (Point point; (point = set_next(&cursor));) points[count++] = (uint16_t)point;
    inference->kernels->pool_mixed(&mixing, points, count, sums);
    memcpy(values, inference->top->hidden, sizeof inference->top->hidden);
    take_sums(sums, board->to_play, MIXED_POOL_SHIFT, &values[WIDTH]);
    inference->kernels->layer(values, WIDTH / 2 + VIEW_LANES, network->close, network->close_bias,
                              LAYER_SCALING, &values[WIDTH + 2 * VIEW_LANES]);
}

static inline int32_t logit_of(const Network *network, Look look, const int16_t *values,
                               Output output) {
    int32_t logit = network->output_bias[look][output];
    for (int i = 0; i < HEAD_VALUES; i++) logit += values[i] * network->outputs[look][output][i];
    return logit;
}

static inline Score score_of(int64_t logit) {
    return clamp_int((int)(logit * SCORE_PER_LOGIT >> LOGIT_SHIFT), -SCORE_EVAL_LIMIT,
                     SCORE_EVAL_LIMIT);
}

static inline int swing_of(int64_t logit) {
    return clamp_int((int)(logit >> SWING_SHIFT) - USUAL_SWING, -MOST_SWING, MOST_SWING);
}

static void run_head(Inference *inference, const Board *board) {
    _Alignas(32) int16_t values[HEAD_VALUES];
    Frame *frame = inference->top;
    run_layers(inference, board, values);
    memcpy(frame->hidden, &values[2 * VIEW_LANES], sizeof frame->hidden);
    frame->value = logit_of(inference->network, LOOK_QUICK, values, OUTPUT_VALUE);
    frame->rise = logit_of(inference->network, LOOK_QUICK, values, OUTPUT_RISE);
    frame->fall = logit_of(inference->network, LOOK_QUICK, values, OUTPUT_FALL);
}

/* The top frame still has the sums and the slots from before these changes. */
static void finish_frame(Inference *inference, const Board *board, const CellChange *changes,
                         int count) {
    const Network *network = inference->network;
    Frame *frame = inference->top;
    CellBatch batch = {
        network->windows,
        {network->patterns[weight_set(board, BLACK)], network->patterns[weight_set(board, WHITE)]},
        changes,
        changes + count,
        frame->end_slot,
        inference->slot_of,
        inference->rows,
        inference->owners,
        inference->lanes,
    };
    frame->hash = board->hash;
    frame->ply = board->ply;
    frame->end_slot += count;
    assert(frame->end_slot <= MAX_SLOTS);
    inference->kernels->update_cells(&batch, frame->sums);
    run_head(inference, board);
}

void inference_reset(Inference *inference, const Board *board, const Network *network,
                     const Kernels *kernels) {
    assert(board->ply == 0);
    inference->network = network;
    inference->kernels = kernels;
    inference->top = inference->frames;
    *inference->top = (Frame){.end_slot = 1 + board->empty_count};
    memset(inference->slot_of, 0, sizeof inference->slot_of);
    memset(inference->lanes, 0, (size_t)inference->top->end_slot * sizeof(Lanes));
    /* Each point starts with three of its windows and no lanes, and a change brings the rest. */
    CellChange changes[MAX_CELLS];
    int count = 0;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));) {
        changes[count++] = (CellChange){
            .summary_after = board->cells[point].summary,
            .place = change_place(point, lines_window(&board->lines, point, DIRECTIONS - 1),
                                  DIRECTIONS - 1)};
        inference->slot_of[point] = (uint16_t)count;
        inference->rows[count] = 0;
        for (int d = 0; d < DIRECTIONS - 1; d++)
            inference->rows[count] |= (uint64_t)line_row(lines_window(&board->lines, point, d), d)
                                      << (16 * d);
    }
    finish_frame(inference, board, changes, count);
}

static void drop_frame(Inference *inference) {
    assert(inference->top > inference->frames);
    const Frame *frame = inference->top--;
    for (int slot = frame->end_slot - 1, first = frame[-1].end_slot; slot >= first; slot--)
        inference->slot_of[inference->owners[slot].point] = inference->owners[slot].replaces;
}

static const Frame *catch_up(Inference *inference, const Board *board) {
    while (inference->top->ply > board->ply ||
           inference->top->hash != board_hash_at(board, inference->top->ply))
        drop_frame(inference);
    const Frame *base = inference->top;
    if (base->ply == board->ply) return base;
    Frame *frame = ++inference->top;
    memcpy(frame->sums, base->sums, sizeof base->sums);
    frame->end_slot = base->end_slot;
    int first = board->steps[base->ply].first_change;
    finish_frame(inference, board, &board->changes[first],
                 board->steps[board->ply - 1].end_change - first);
    return frame;
}

Score inference_score(Inference *inference, const Board *board) {
    return score_of(catch_up(inference, board)->value);
}

Appraisal inference_appraise(Inference *inference, const Board *board, Look look) {
    const Frame *frame = catch_up(inference, board);
    int64_t value = frame->value, rise = frame->rise, fall = frame->fall;
    if (look == LOOK_CLOSE) {
        _Alignas(32) int16_t values[HEAD_VALUES];
        run_close_layer(inference, board, values);
        value += logit_of(inference->network, LOOK_CLOSE, values, OUTPUT_VALUE);
        rise += logit_of(inference->network, LOOK_CLOSE, values, OUTPUT_RISE);
        fall += logit_of(inference->network, LOOK_CLOSE, values, OUTPUT_FALL);
    }
    return (Appraisal){score_of(value), {swing_of(rise), swing_of(fall)}};
}

double inference_draw_share(Inference *inference, const Board *board) {
    const Network *network = inference->network;
    _Alignas(32) int16_t quick[HEAD_VALUES], close[HEAD_VALUES];
    catch_up(inference, board);
    run_layers(inference, board, quick);
    run_close_layer(inference, board, close);
    double logit = (double)logit_of(network, LOOK_QUICK, quick, OUTPUT_DRAW) +
                   logit_of(network, LOOK_CLOSE, close, OUTPUT_DRAW) +
                   network->draw_bias[room_class(board)];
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
    if (!with_neighbours || !count) return;
    /* Listing the few that qualify first saves a mispredicted branch for each. */
    int32_t best = inference->kernels->best_below(keys, count, INT32_MAX), *likely[MAX_CELLS + 1];
    int32_t least = (best & ~(POINT_COUNT - 1)) - MIX_GAP * POINT_COUNT;
    int likely_count = 0;
    for (int move = 0; move < count; move++) {
        likely[likely_count] = &keys[move];
        likely_count += keys[move] >= least;
    }
    const Mixing mixing = mixing_of(inference, board, MIXER_OF_MOVES);
    query = query_of(inference, board, QUERY_MIXED_LANES);
    inference->kernels->add_mixed_merits(&query, &mixing, likely, likely_count);
}
