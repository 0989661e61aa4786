#include "engine/eval/kernels.h"

/* In 16 bits, so that compilers use whatever vectors the target has. */
static inline int16_t limited(int16_t value, int16_t low) {
    int16_t floored = (int16_t)(value < low ? low : value);
    return (int16_t)(floored > INT8_MAX ? INT8_MAX : floored);
}

static void update_view(const CellBatch *batch, int slot, Colour view, uint16_t *restrict sums) {
    const CellInput *input = &batch->inputs[slot];
    const int8_t *windows[DIRECTIONS], *before = batch->lanes[input->replaces].view[view];
    for (int d = 0; d < DIRECTIONS; d++) windows[d] = batch->windows[input->rows[d]].view[view];
    const int8_t *black = batch->patterns[BLACK][input->patterns[BLACK]].view[view != BLACK];
    const int8_t *white = batch->patterns[WHITE][input->patterns[WHITE]].view[view != WHITE];
    int8_t after[WIDTH];
    for (int i = 0; i < WIDTH; i++) {
        int16_t lines = (int16_t)(windows[0][i] + windows[1][i] + windows[2][i] + windows[3][i]);
        after[i] = (int8_t)limited((int16_t)(limited(lines, INT8_MIN) + black[i] + white[i]), 0);
        sums[i] = (uint16_t)(sums[i] + after[i] - before[i]);
    }
    __builtin_memcpy(batch->lanes[slot].view[view], after, sizeof after);
}

static void update_cells(const CellBatch *batch, uint16_t sums[2][WIDTH]) {
    for (int slot = batch->first_slot; slot < batch->end_slot; slot++)
        for (Colour view = BLACK; view <= WHITE; view++) update_view(batch, slot, view, sums[view]);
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

static void add_merits(const Lanes *query, const Lanes *lanes, const uint16_t *slot_of,
                       int32_t *keys, int count) {
    for (int move = 0; move < count; move++) {
        const Lanes *cell = &lanes[slot_of[keys[move] & (POINT_COUNT - 1)]];
        int32_t product = 0;
        for (int view = 0; view < 2; view++)
            for (int i = 0; i < WIDTH; i++) product += cell->view[view][i] * query->view[view][i];
        keys[move] += (product >> MERIT_SHIFT) * POINT_COUNT;
    }
}

const Kernels portable_kernels = {"portable", update_cells, layer, add_merits};
