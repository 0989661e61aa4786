#include "engine/nnue/kernels.h"

#ifdef __aarch64__
#include <arm_neon.h>

/* Only what every 64-bit ARM processor has is used, so there is nothing to detect. */

/* Features are worked on in blocks of one vector: first those of one view, then the other's. */
enum {
    BLOCK_FEATURES = 16,
    BLOCKS_OF_A_VIEW = VIEW_FEATURES / BLOCK_FEATURES,
    BLOCKS = 2 * BLOCKS_OF_A_VIEW
};

static inline int8x16_t block_of(const Features *features, int block) {
    return vld1q_s8((const int8_t *)features + block * BLOCK_FEATURES);
}

static inline int8x16_t cell_block(const CellBatch *batch, const CellInput *input, int block) {
    /* No weight is beyond half the range, so two always add up exactly. */
    int8x16_t straight = vaddq_s8(block_of(&batch->windows[input->rows[0]], block),
                                  block_of(&batch->windows[input->rows[1]], block));
    int8x16_t slanting = vaddq_s8(block_of(&batch->windows[input->rows[2]], block),
                                  block_of(&batch->windows[input->rows[3]], block));
    int8x16_t patterns = vaddq_s8(
        block_of(&batch->patterns[BLACK][input->patterns[BLACK]], block),
        block_of(&batch->patterns[WHITE][input->patterns[WHITE]], block ^ BLOCKS_OF_A_VIEW));
    return vmaxq_s8(vqaddq_s8(vqaddq_s8(straight, slanting), patterns), vdupq_n_s8(0));
}

static void update_cells(const CellBatch *shared, uint16_t sums[2][VIEW_FEATURES]) {
    CellBatch batch = *shared; /* stores of bytes would make the compiler reload it */
    int16x8_t totals[BLOCKS][2];
    __builtin_memcpy(totals, sums, sizeof totals);
    while (batch.change < batch.end) {
        Features *features = &batch.features[batch.slot];
        const CellInput input = batch_take(&batch);
#pragma GCC unroll 4
        for (int block = 0; block < BLOCKS; block++) {
            int8x16_t after = cell_block(&batch, &input, block);
            int8x16_t change = vsubq_s8(after, block_of(&batch.features[input.replaces], block));
            vst1q_s8((int8_t *)features + block * BLOCK_FEATURES, after);
            totals[block][0] = vaddw_s8(totals[block][0], vget_low_s8(change));
            totals[block][1] = vaddw_high_s8(totals[block][1], change);
        }
    }
    __builtin_memcpy(sums, totals, sizeof totals);
}

static void layer(const int16_t *inputs, int pairs, const WeightPair *weights, const int32_t *bias,
                  Scaling scaling, int16_t *outputs) {
    enum { PER_VECTOR = 4, VECTORS = WIDTH / PER_VECTOR };
    int32x4_t sums[VECTORS];
    __builtin_memcpy(sums, bias, sizeof sums);
    for (int pair = 0; pair < pairs; pair++) {
#pragma GCC unroll 4
        for (int i = 0; i < VECTORS; i += 2) {
            /* This load parts the weights of the pair's first input from those of its second. */
            int16x8x2_t to = vld2q_s16(weights[pair].to[i * PER_VECTOR]);
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++) {
                sums[i] = vmlal_n_s16(sums[i], vget_low_s16(to.val[half]), inputs[2 * pair + half]);
                sums[i + 1] = vmlal_high_n_s16(sums[i + 1], to.val[half], inputs[2 * pair + half]);
            }
        }
    }
    int32x4_t shift = vdupq_n_s32(-scaling.shift);
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i += 2) {
        int16x8_t packed =
            vqmovn_high_s32(vqmovn_s32(vshlq_s32(sums[i], shift)), vshlq_s32(sums[i + 1], shift));
        packed = vmaxq_s16(packed, vdupq_n_s16((int16_t)scaling.low));
        vst1q_s16(&outputs[i * PER_VECTOR], vminq_s16(packed, vdupq_n_s16((int16_t)scaling.high)));
    }
}

static void add_policy(const Features *shared_query, const Features *features,
                       const uint16_t *slot_of, int32_t *keys, int count) {
    const Features query = *shared_query;
    for (int move = 0; move < count; move++) {
        const Features *cell = &features[slot_of[keys[move] & (POINT_COUNT - 1)]];
        int32x4_t products = vdupq_n_s32(0);
#pragma GCC unroll 4
        for (int block = 0; block < BLOCKS; block++) {
            int8x16_t a = block_of(cell, block), b = block_of(&query, block);
            /* A cell's features are not negative, so two products fit in 16 bits. */
            products = vpadalq_s16(products,
                                   vmlal_high_s8(vmull_s8(vget_low_s8(a), vget_low_s8(b)), a, b));
        }
        keys[move] += (vaddvq_s32(products) >> POLICY_SHIFT) * POINT_COUNT;
    }
}

static inline int16x8_t widened(int8x16_t features, int half) {
    return half ? vmovl_high_s8(features) : vmovl_s8(vget_low_s8(features));
}

static inline uint8x16_t span_sum(const Features *features, const uint16_t *slot, int direction,
                                  int span, int block) {
    uint8x16_t sum = vdupq_n_u8(0);
#pragma GCC unroll 4
    for (int cell = 0; cell < SPAN_CELLS; cell++)
        sum = vqaddq_u8(sum, vreinterpretq_u8_s8(block_of(
                                 &features[slot[span_offset(direction, span, cell)]], block)));
    return sum;
}

static inline int16x8x2_t add_weighted(int16x8x2_t convolved, uint8x16_t inputs,
                                       int8x16_t weights) {
    return (int16x8x2_t){{
        vmlaq_s16(convolved.val[0], vreinterpretq_s16_u16(vmovl_u8(vget_low_u8(inputs))),
                  widened(weights, 0)),
        vmlaq_s16(convolved.val[1], vreinterpretq_s16_u16(vmovl_high_u8(inputs)),
                  widened(weights, 1)),
    }};
}

/* One block of a point's convolved features. */
static inline int16x8x2_t convolve(const ConvolutionInput *context, Point point, Gates gates,
                                   int block) {
    const uint16_t *slot = &context->slot_of[point];
    const Features *weights = context->convolution->points[gates.point];
    const int side = block ^ (int)context->to_play * BLOCKS_OF_A_VIEW;
    const int16x8_t zero = vdupq_n_s16(0);
    int16x8x2_t convolved = {{zero, zero}};
    convolved =
        add_weighted(convolved, vreinterpretq_u8_s8(block_of(&context->features[*slot], block)),
                     block_of(&weights[0], side));
    convolved = add_weighted(convolved, vdupq_n_u8(BIAS_FEATURE), block_of(&weights[1], side));
#pragma GCC unroll 8
    for (int i = 0; i < DIRECTIONS * SPANS; i++)
        convolved = add_weighted(
            convolved, span_sum(context->features, slot, i / SPANS, i % SPANS, block),
            block_of(&context->convolution->lines[gates.lines[i / SPANS]][i % SPANS], side));
    return (int16x8x2_t){{vmaxq_s16(convolved.val[0], zero), vmaxq_s16(convolved.val[1], zero)}};
}

static void add_convolved_policy(const Features *query, const ConvolutionInput *context,
                                 int32_t *const *keys, int count) {
    for (int move = 0; move < count; move++) {
        Point point = *keys[move] & (POINT_COUNT - 1);
        const Gates gates = gates_of(context->cells[point], context->to_play);
        int32x4_t products = vdupq_n_s32(0);
        for (int block = 0; block < BLOCKS; block++) {
            int16x8x2_t convolved = convolve(context, point, gates, block);
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++) {
                int16x8_t asked = widened(block_of(query, block), half);
                products =
                    vmlal_s16(products, vget_low_s16(convolved.val[half]), vget_low_s16(asked));
                products = vmlal_high_s16(products, convolved.val[half], asked);
            }
        }
        *keys[move] += (vaddvq_s32(products) >> CONV_SHIFT) * POINT_COUNT;
    }
}

static void pool_convolved(const ConvolutionInput *context, const uint16_t *points, int count,
                           uint16_t sums[2][VIEW_FEATURES]) {
    uint16x8_t totals[BLOCKS][2] = {0};
    for (int point = 0; point < count; point++) {
        const Gates gates = gates_of(context->cells[points[point]], context->to_play);
        for (int block = 0; block < BLOCKS; block++) {
            int16x8x2_t convolved = convolve(context, points[point], gates, block);
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++)
                totals[block][half] = vqaddq_u16(
                    totals[block][half],
                    vshrq_n_u16(vreinterpretq_u16_s16(convolved.val[half]), CONV_POOL_SHIFT));
        }
    }
    __builtin_memcpy(sums, totals, sizeof totals);
}

const Kernels neon_kernels = {"neon",          update_cells,         layer,
                              add_policy,      add_convolved_policy, pool_convolved,
                              plain_best_below};
#endif
