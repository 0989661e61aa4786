#include "engine/nnue/kernels.h"

/* In 16 bits, so that compilers use whatever vectors the target has. */
static inline int16_t limited(int16_t value, int16_t low) {
    int16_t floored = (int16_t)(value < low ? low : value);
    return (int16_t)(floored > INT8_MAX ? INT8_MAX : floored);
}

static void update_view(const CellBatch *batch, const CellInput *input, Colour view,
                        uint16_t *restrict sums) {
    const int8_t *windows[DIRECTIONS], *before = batch->features[input->replaces].view[view];
    for (int d = 0; d < DIRECTIONS; d++) windows[d] = batch->windows[input->rows[d]].view[view];
    const int8_t *black = batch->patterns[BLACK][input->patterns[BLACK]].view[view != BLACK];
    const int8_t *white = batch->patterns[WHITE][input->patterns[WHITE]].view[view != WHITE];
    int8_t after[VIEW_FEATURES];
    for (int i = 0; i < VIEW_FEATURES; i++) {
        int16_t lines = (int16_t)(windows[0][i] + windows[1][i] + windows[2][i] + windows[3][i]);
        after[i] = (int8_t)limited((int16_t)(limited(lines, INT8_MIN) + black[i] + white[i]), 0);
        sums[i] = (uint16_t)(sums[i] + after[i] - before[i]);
    }
    __builtin_memcpy(batch->features[batch->slot - 1].view[view], after, sizeof after);
}

static void update_cells(const CellBatch *shared, uint16_t sums[2][VIEW_FEATURES]) {
    for (CellBatch batch = *shared; batch.change < batch.end;) {
        const CellInput input = batch_take(&batch);
        for (Colour view = BLACK; view <= WHITE; view++)
            update_view(&batch, &input, view, sums[view]);
    }
}

static void layer(const int16_t *inputs, int pairs, const WeightPair *weights, const int32_t *bias,
                  Scaling scaling, int16_t *outputs) {
    int32_t sums[WIDTH];
    __builtin_memcpy(sums, bias, sizeof sums);
    for (int pair = 0; pair < pairs; pair++)
        for (int i = 0; i < WIDTH; i++)
            sums[i] += inputs[2 * pair] * weights[pair].to[i][0] +
                       inputs[2 * pair + 1] * weights[pair].to[i][1];
    for (int i = 0; i < WIDTH; i++)
        outputs[i] = (int16_t)clamp_int(sums[i] >> scaling.shift, scaling.low, scaling.high);
}

static void add_policy(const Features *query, const Features *features, const uint16_t *slot_of,
                       int32_t *keys, int count) {
    for (int move = 0; move < count; move++) {
        const Features *cell = &features[slot_of[keys[move] & (POINT_COUNT - 1)]];
        int32_t product = 0;
        for (int view = 0; view < 2; view++)
            for (int i = 0; i < VIEW_FEATURES; i++)
                product += cell->view[view][i] * query->view[view][i];
        keys[move] += (product >> POLICY_SHIFT) * POINT_COUNT;
    }
}

static void add_span(const ConvolutionInput *context, const uint16_t *slot, int direction, int span,
                     Colour view, const int8_t *weights, int16_t *restrict convolved) {
    const int8_t *cells[SPAN_CELLS];
    for (int cell = 0; cell < SPAN_CELLS; cell++)
        cells[cell] = context->features[slot[span_offset(direction, span, cell)]].view[view];
    for (int i = 0; i < VIEW_FEATURES; i++) {
        /* Features are not negative, so two fit in a byte. */
        uint8_t first = (uint8_t)(cells[0][i] + cells[1][i]);
        uint8_t second = (uint8_t)(cells[2][i] + cells[3][i]), room = (uint8_t)~first;
        uint8_t sum = (uint8_t)(first + (second < room ? second : room));
        convolved[i] = (int16_t)(convolved[i] + sum * weights[i]);
    }
}

static void convolve(const ConvolutionInput *context, Point point,
                     int16_t convolved[restrict 2][VIEW_FEATURES]) {
    const uint16_t *slot = &context->slot_of[point];
    const Gates gates = gates_of(context->cells[point], context->to_play);
    const Features *weights = context->convolution->points[gates.point],
                   *own = &context->features[*slot];
    for (Colour view = BLACK; view <= WHITE; view++) {
        int side = view != context->to_play;
        int16_t sums[VIEW_FEATURES];
        for (int i = 0; i < VIEW_FEATURES; i++)
            sums[i] = (int16_t)(own->view[view][i] * weights[0].view[side][i] +
                                BIAS_FEATURE * weights[1].view[side][i]);
#pragma GCC unroll 8
        for (int i = 0; i < DIRECTIONS * SPANS; i++)
            add_span(context, slot, i / SPANS, i % SPANS, view,
                     context->convolution->lines[gates.lines[i / SPANS]][i % SPANS].view[side],
                     sums);
        for (int i = 0; i < VIEW_FEATURES; i++)
            convolved[view][i] = (int16_t)(sums[i] > 0 ? sums[i] : 0);
    }
}

static void add_convolved_policy(const Features *query, const ConvolutionInput *context,
                                 int32_t *const *keys, int count) {
    for (int move = 0; move < count; move++) {
        int16_t convolved[2][VIEW_FEATURES];
        convolve(context, *keys[move] & (POINT_COUNT - 1), convolved);
        int32_t product = 0;
        for (int view = 0; view < 2; view++)
            for (int i = 0; i < VIEW_FEATURES; i++)
                product += convolved[view][i] * query->view[view][i];
        *keys[move] += (product >> CONV_SHIFT) * POINT_COUNT;
    }
}

static void pool_convolved(const ConvolutionInput *context, const uint16_t *points, int count,
                           uint16_t sums[2][VIEW_FEATURES]) {
    int32_t totals[2][VIEW_FEATURES] = {0};
    for (int point = 0; point < count; point++) {
        int16_t convolved[2][VIEW_FEATURES];
        convolve(context, points[point], convolved);
        for (int view = 0; view < 2; view++)
            for (int i = 0; i < VIEW_FEATURES; i++)
                totals[view][i] += convolved[view][i] >> CONV_POOL_SHIFT;
    }
    for (int view = 0; view < 2; view++)
        for (int i = 0; i < VIEW_FEATURES; i++)
            sums[view][i] = (uint16_t)min_int(totals[view][i], UINT16_MAX);
}

const Kernels portable_kernels = {"portable",           update_cells,   layer,           add_policy,
                                  add_convolved_policy, pool_convolved, plain_best_below};
