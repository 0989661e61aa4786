#include "engine/nnue/nnue.h"

#include <assert.h>
#include <string.h>

/* An uncertainty counts in eighths of a logit, from the odds of an ordinary position. */
enum { UNCERTAINTY_SHIFT = LOGIT_SHIFT - 3, USUAL_UNCERTAINTY = -19 };

/* Sums of 64ths and of 256ths become an eighth of themselves, in 256ths. */
enum { POOL_SHIFT = 1, CONVOLVED_POOL_SHIFT = 3 };
#define LAYER_SCALING ((Scaling){LAYER_SHIFT, 0, LAYER_LIMIT})

/* A layer's inputs from the sums of features: the mover's view, and then its opponent's. */
static inline void take_sums(uint16_t sums[2][VIEW_FEATURES], Colour us, int shift,
                             int16_t *restrict values) {
    const uint16_t *own = sums[us], *enemy = sums[opponent_of(us)];
    for (int i = 0; i < VIEW_FEATURES; i++) {
        int16_t ours = (int16_t)(own[i] >> shift), theirs = (int16_t)(enemy[i] >> shift);
        values[i] = (int16_t)(ours < LAYER_LIMIT ? ours : LAYER_LIMIT);
        values[VIEW_FEATURES + i] = (int16_t)(theirs < LAYER_LIMIT ? theirs : LAYER_LIMIT);
    }
}

/* Fills in the pooled features and both layers. */
static inline void run_layers(const Nnue *nnue, const Board *board, int16_t values[HEAD_VALUES]) {
    const Network *network = nnue->network;
    int16_t *first = &values[2 * VIEW_FEATURES], *second = first + WIDTH;
    const int32_t *by_situation = network->situation_bias[situation_of(board)];
    const int32_t *by_rule = network->rule_bias[rule_context(board)];
    int32_t bias[WIDTH];
    take_sums(nnue->top->sums, board->to_play, POOL_SHIFT, values);
    for (int i = 0; i < WIDTH; i++) bias[i] = by_situation[i] + by_rule[i];
    nnue->kernels->layer(values, VIEW_FEATURES, network->first, bias, LAYER_SCALING, first);
    nnue->kernels->layer(first, WIDTH / 2, network->second, network->second_bias, LAYER_SCALING,
                         second);
}

static ConvolutionInput convolution_input_of(const Nnue *nnue, const Board *board,
                                             ConvolutionKind kind) {
    return (ConvolutionInput){&nnue->network->convolutions[kind], board->cells, nnue->features,
                              nnue->slot_of, board->to_play};
}

/* Fills in the first layer, the hot points' pooled convolved features, and the layer over those
 * two. */
static void run_second_stage(const Nnue *nnue, const Board *board, int16_t values[HEAD_VALUES]) {
    const Network *network = nnue->network;
    const ConvolutionInput context = convolution_input_of(nnue, board, CONVOLUTION_OF_THREATS);
    uint16_t points[MAX_CELLS], sums[2][VIEW_FEATURES];
    int count = 0;
    SetCursor cursor = set_cursor(&board->threats.hot);
    for (Point point; (point = set_next(&cursor));) points[count++] = (uint16_t)point;
    nnue->kernels->pool_convolved(&context, points, count, sums);
    memcpy(values, nnue->top->hidden, sizeof nnue->top->hidden);
    take_sums(sums, board->to_play, CONVOLVED_POOL_SHIFT, &values[WIDTH]);
    nnue->kernels->layer(values, WIDTH / 2 + VIEW_FEATURES, network->second_stage,
                         network->second_stage_bias, LAYER_SCALING,
                         &values[WIDTH + 2 * VIEW_FEATURES]);
}

static inline int32_t logit_of(const Network *network, Head head, const int16_t *values,
                               Output output) {
    int32_t logit = network->output_bias[head][output];
    for (int i = 0; i < HEAD_VALUES; i++) logit += values[i] * network->outputs[head][output][i];
    return logit;
}

static inline Score score_of(int64_t logit) {
    return clamp_int((int)(logit * SCORE_PER_LOGIT >> LOGIT_SHIFT), -SCORE_EVAL_LIMIT,
                     SCORE_EVAL_LIMIT);
}

static inline int uncertainty_of(int64_t logit) {
    return clamp_int((int)(logit >> UNCERTAINTY_SHIFT) - USUAL_UNCERTAINTY, -MOST_UNCERTAINTY,
                     MOST_UNCERTAINTY);
}

static void run_head(Nnue *nnue, const Board *board) {
    _Alignas(32) int16_t values[HEAD_VALUES];
    Accumulator *accumulator = nnue->top;
    run_layers(nnue, board, values);
    memcpy(accumulator->hidden, &values[2 * VIEW_FEATURES], sizeof accumulator->hidden);
    accumulator->value = logit_of(nnue->network, HEAD_FIRST_STAGE, values, OUTPUT_VALUE);
    accumulator->rise = logit_of(nnue->network, HEAD_FIRST_STAGE, values, OUTPUT_RISE);
    accumulator->fall = logit_of(nnue->network, HEAD_FIRST_STAGE, values, OUTPUT_FALL);
}

/* The top accumulator still has the sums and the slots from before these changes. */
static void update_accumulator(Nnue *nnue, const Board *board, const CellChange *changes,
                               int count) {
    const Network *network = nnue->network;
    Accumulator *accumulator = nnue->top;
    CellBatch batch = {
        network->windows,
        {network->patterns[weight_set(board, BLACK)], network->patterns[weight_set(board, WHITE)]},
        changes,
        changes + count,
        accumulator->end_slot,
        nnue->slot_of,
        nnue->rows,
        nnue->owners,
        nnue->features,
    };
    accumulator->hash = board->hash;
    accumulator->ply = board->ply;
    accumulator->end_slot += count;
    assert(accumulator->end_slot <= MAX_SLOTS);
    nnue->kernels->update_cells(&batch, accumulator->sums);
    run_head(nnue, board);
}

void nnue_reset(Nnue *nnue, const Board *board, const Network *network, const Kernels *kernels) {
    assert(board->ply == 0);
    nnue->network = network;
    nnue->kernels = kernels;
    nnue->top = nnue->accumulators;
    *nnue->top = (Accumulator){.end_slot = 1 + board->empty_count};
    memset(nnue->slot_of, 0, sizeof nnue->slot_of);
    memset(nnue->features, 0, (size_t)nnue->top->end_slot * sizeof(Features));
    /* Each point starts with three of its windows and no features, and a change brings the rest. */
    CellChange changes[MAX_CELLS];
    int count = 0;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));) {
        changes[count++] = (CellChange){
            .summary_after = board->cells[point].summary,
            .place = change_place(point, lines_window(&board->lines, point, DIRECTIONS - 1),
                                  DIRECTIONS - 1)};
        nnue->slot_of[point] = (uint16_t)count;
        nnue->rows[count] = 0;
        for (int d = 0; d < DIRECTIONS - 1; d++)
            nnue->rows[count] |= (uint64_t)line_row(lines_window(&board->lines, point, d), d)
                                 << (16 * d);
    }
    update_accumulator(nnue, board, changes, count);
}

static void pop_accumulator(Nnue *nnue) {
    assert(nnue->top > nnue->accumulators);
    const Accumulator *accumulator = nnue->top--;
    for (int slot = accumulator->end_slot - 1, first = accumulator[-1].end_slot; slot >= first;
         slot--)
        nnue->slot_of[nnue->owners[slot].point] = nnue->owners[slot].replaces;
}

static const Accumulator *catch_up(Nnue *nnue, const Board *board) {
    while (nnue->top->ply > board->ply || nnue->top->hash != board_hash_at(board, nnue->top->ply))
        pop_accumulator(nnue);
    const Accumulator *base = nnue->top;
    if (base->ply == board->ply) return base;
    Accumulator *accumulator = ++nnue->top;
    memcpy(accumulator->sums, base->sums, sizeof base->sums);
    accumulator->end_slot = base->end_slot;
    int first = board->steps[base->ply].first_change;
    update_accumulator(nnue, board, &board->changes[first],
                       board->steps[board->ply - 1].end_change - first);
    return accumulator;
}

Score nnue_score(Nnue *nnue, const Board *board) { return score_of(catch_up(nnue, board)->value); }

Evaluation nnue_evaluate(Nnue *nnue, const Board *board, Head head) {
    const Accumulator *accumulator = catch_up(nnue, board);
    int64_t value = accumulator->value, rise = accumulator->rise, fall = accumulator->fall;
    if (head == HEAD_SECOND_STAGE) {
        _Alignas(32) int16_t values[HEAD_VALUES];
        run_second_stage(nnue, board, values);
        value += logit_of(nnue->network, HEAD_SECOND_STAGE, values, OUTPUT_VALUE);
        rise += logit_of(nnue->network, HEAD_SECOND_STAGE, values, OUTPUT_RISE);
        fall += logit_of(nnue->network, HEAD_SECOND_STAGE, values, OUTPUT_FALL);
    }
    return (Evaluation){score_of(value), {uncertainty_of(rise), uncertainty_of(fall)}};
}

double nnue_draw_share(Nnue *nnue, const Board *board) {
    const Network *network = nnue->network;
    _Alignas(32) int16_t first_stage[HEAD_VALUES], second_stage[HEAD_VALUES];
    catch_up(nnue, board);
    run_layers(nnue, board, first_stage);
    run_second_stage(nnue, board, second_stage);
    double logit = (double)logit_of(network, HEAD_FIRST_STAGE, first_stage, OUTPUT_DRAW) +
                   logit_of(network, HEAD_SECOND_STAGE, second_stage, OUTPUT_DRAW) +
                   network->draw_bias[room_class(board)];
    return 1 / (1 + exp(-ldexp(logit, -LOGIT_SHIFT)));
}

static Features query_of(const Nnue *nnue, const Board *board, QueryKind kind) {
    const Network *network = nnue->network;
    Features query;
    for (Colour view = BLACK; view <= WHITE; view++) {
        int side = view != board->to_play;
        int16_t wide[VIEW_FEATURES];
        for (int block = 0; block < VIEW_BLOCKS; block++)
            nnue->kernels->layer(nnue->top->hidden, WIDTH / 2, network->query[kind][side][block],
                                 &network->query_bias[kind][side][block * WIDTH],
                                 (Scaling){QUERY_SHIFT, -INT8_MAX, INT8_MAX}, &wide[block * WIDTH]);
        for (int i = 0; i < VIEW_FEATURES; i++) query.view[view][i] = (int8_t)wide[i];
    }
    return query;
}

void nnue_add_policy(Nnue *nnue, const Board *board, bool with_neighbours, int32_t *keys,
                     int count) {
    catch_up(nnue, board);
    Features query = query_of(nnue, board, QUERY_OWN_FEATURES);
    nnue->kernels->add_policy(&query, nnue->features, nnue->slot_of, keys, count);
    if (!with_neighbours || !count) return;
    /* Listing the few that qualify first saves a mispredicted branch for each. */
    int32_t best = nnue->kernels->best_below(keys, count, INT32_MAX), *likely[MAX_CELLS + 1];
    int32_t least = (best & ~(POINT_COUNT - 1)) - CONV_GAP * POINT_COUNT;
    int likely_count = 0;
    for (int move = 0; move < count; move++) {
        likely[likely_count] = &keys[move];
        likely_count += keys[move] >= least;
    }
    const ConvolutionInput context = convolution_input_of(nnue, board, CONVOLUTION_OF_MOVES);
    query = query_of(nnue, board, QUERY_CONVOLVED_FEATURES);
    nnue->kernels->add_convolved_policy(&query, &context, likely, likely_count);
}
