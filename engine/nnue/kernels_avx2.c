#include "engine/nnue/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#include "engine/board/processor.h"

#define AVX2 COMPILED_WITH(AVX2_FEATURES)

/* NOLINTBEGIN(portability-simd-intrinsics): kernels_portable.c is the portable twin. */
AVX2 static inline __m256i load(const void *from) { return _mm256_loadu_si256(from); }
AVX2 static inline void store(void *to, __m256i value) { _mm256_storeu_si256(to, value); }

/* Features are worked on in blocks of one vector: first those of one view, then the other's. */
enum { BLOCKS = 2 * VIEW_BLOCKS };

AVX2 static inline __m256i block_of(const Features *features, int block) {
    return load((const __m256i *)features + block);
}

AVX2 static inline __m256i cell_block(const CellBatch *batch, const CellInput *input, int block) {
    /* No weight is beyond half the range, so two always add up exactly. */
    __m256i straight = _mm256_add_epi8(block_of(&batch->windows[input->rows[0]], block),
                                       block_of(&batch->windows[input->rows[1]], block));
    __m256i slanting = _mm256_add_epi8(block_of(&batch->windows[input->rows[2]], block),
                                       block_of(&batch->windows[input->rows[3]], block));
    __m256i patterns = _mm256_add_epi8(
        block_of(&batch->patterns[BLACK][input->patterns[BLACK]], block),
        block_of(&batch->patterns[WHITE][input->patterns[WHITE]], block ^ VIEW_BLOCKS));
    return _mm256_max_epi8(_mm256_adds_epi8(_mm256_adds_epi8(straight, slanting), patterns),
                           _mm256_setzero_si256());
}

AVX2 static void update_cells(const CellBatch *shared, uint16_t sums[2][VIEW_FEATURES]) {
    CellBatch batch = *shared; /* stores of bytes would make the compiler reload it */
    __m256i totals[BLOCKS][2];
    memcpy(totals, sums, sizeof totals);
    while (batch.change < batch.end) {
        Features *features = &batch.features[batch.slot];
        const CellInput input = batch_take(&batch);
#pragma GCC unroll 4
        for (int block = 0; block < BLOCKS; block++) {
            __m256i after = cell_block(&batch, &input, block);
            __m256i change =
                _mm256_sub_epi8(after, block_of(&batch.features[input.replaces], block));
            store((__m256i *)features + block, after);
            totals[block][0] = _mm256_add_epi16(
                totals[block][0], _mm256_cvtepi8_epi16(_mm256_castsi256_si128(change)));
            totals[block][1] = _mm256_add_epi16(
                totals[block][1], _mm256_cvtepi8_epi16(_mm256_extracti128_si256(change, 1)));
        }
    }
    memcpy(sums, totals, sizeof totals);
}

AVX2 static void layer(const int16_t *inputs, int pairs, const WeightPair *weights,
                       const int32_t *bias, Scaling scaling, int16_t *outputs) {
    enum { PER_VECTOR = 8, VECTORS = WIDTH / PER_VECTOR };
    __m256i sums[VECTORS];
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i++) sums[i] = load(&bias[i * PER_VECTOR]);
    for (int pair = 0; pair < pairs; pair++) {
        int32_t both = 0;
        memcpy(&both, &inputs[2 * pair], sizeof both);
#pragma GCC unroll 4
        for (int i = 0; i < VECTORS; i++)
            sums[i] = _mm256_add_epi32(
                sums[i],
                _mm256_madd_epi16(_mm256_set1_epi32(both), load(weights[pair].to[i * PER_VECTOR])));
    }
#pragma GCC unroll 2
    for (int i = 0; i < VECTORS; i += 2) {
        __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(sums[i], scaling.shift),
                                            _mm256_srai_epi32(sums[i + 1], scaling.shift));
        packed = _mm256_max_epi16(packed, _mm256_set1_epi16((int16_t)scaling.low));
        packed = _mm256_min_epi16(packed, _mm256_set1_epi16((int16_t)scaling.high));
        /* Packing works within each half, which interleaves the quarters. */
        store(&outputs[i * PER_VECTOR], _mm256_permute4x64_epi64(packed, 0xd8));
    }
}

AVX2 static inline int32_t sum_of(__m256i eight) {
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
}

AVX2 static void add_policy(const Features *shared_query, const Features *features,
                            const uint16_t *slot_of, int32_t *keys, int count) {
    const Features query = *shared_query;
    for (int move = 0; move < count; move++) {
        const Features *cell = &features[slot_of[keys[move] & (POINT_COUNT - 1)]];
        __m256i products = _mm256_setzero_si256();
#pragma GCC unroll 4
        for (int block = 0; block < BLOCKS; block++)
            products = _mm256_add_epi32(
                products, _mm256_madd_epi16(
                              _mm256_maddubs_epi16(block_of(cell, block), block_of(&query, block)),
                              _mm256_set1_epi16(1)));
        keys[move] += (sum_of(products) >> POLICY_SHIFT) * POINT_COUNT;
    }
}

/* Half of the features of two blocks, in pairs. Weights and inputs are shuffled alike. */
AVX2 static inline __m256i paired(__m256i a, __m256i b, int half) {
    return half ? _mm256_unpackhi_epi8(a, b) : _mm256_unpacklo_epi8(a, b);
}

/* Adds two inputs times their weights to one view's halves. */
AVX2 static inline void add_weighted(__m256i first, __m256i second, const Features weights[2],
                                     int side, __m256i convolved[2]) {
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++)
        convolved[half] = _mm256_add_epi16(
            convolved[half], _mm256_maddubs_epi16(paired(first, second, half),
                                                  paired(load(weights[0].view[side]),
                                                         load(weights[1].view[side]), half)));
}

AVX2 static inline __m256i span_sum(const Features *features, const uint16_t *slot, int direction,
                                    int span, int view) {
    __m256i sum = load(features[slot[span_offset(direction, span, 0)]].view[view]);
#pragma GCC unroll 4
    for (int cell = 1; cell < SPAN_CELLS; cell++)
        sum = _mm256_adds_epu8(sum,
                               load(features[slot[span_offset(direction, span, cell)]].view[view]));
    return sum;
}

/* A point's convolved features, by view and in the halves of paired(). */
AVX2 static inline __attribute__((always_inline)) void
convolve(const ConvolutionInput *context, Point point, __m256i convolved[2][2]) {
    _Static_assert(VIEW_BLOCKS == 1, "a view is one vector");
    const uint16_t *slot = &context->slot_of[point];
    const Gates gates = gates_of(context->cells[point], context->to_play);
    const int swap = (int)context->to_play;
#pragma GCC unroll 2
    for (int view = 0; view < 2; view++) {
        convolved[view][0] = convolved[view][1] = _mm256_setzero_si256();
        add_weighted(load(context->features[*slot].view[view]), _mm256_set1_epi8(BIAS_FEATURE),
                     context->convolution->points[gates.point], view ^ swap, convolved[view]);
    }
#pragma GCC unroll 8
    for (int i = 0; i < 2 * DIRECTIONS; i++) {
        int d = i / 2, view = i % 2;
        add_weighted(span_sum(context->features, slot, d, 0, view),
                     span_sum(context->features, slot, d, 1, view),
                     context->convolution->lines[gates.lines[d]], view ^ swap, convolved[view]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        convolved[i / 2][i % 2] = _mm256_max_epi16(convolved[i / 2][i % 2], _mm256_setzero_si256());
}

AVX2 static void add_convolved_policy(const Features *query, const ConvolutionInput *shared,
                                      int32_t *const *keys, int count) {
    const ConvolutionInput context =
        *shared; /* stores to the keys would make the compiler reload it */
    __m256i asked[2][2], convolved[2][2];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        asked[i / 2][i % 2] =
            _mm256_srai_epi16(paired(_mm256_setzero_si256(), load(query->view[i / 2]), i % 2), 8);
    for (int move = 0; move < count; move++) {
        convolve(&context, *keys[move] & (POINT_COUNT - 1), convolved);
        __m256i products = _mm256_setzero_si256();
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            products = _mm256_add_epi32(
                products, _mm256_madd_epi16(convolved[i / 2][i % 2], asked[i / 2][i % 2]));
        *keys[move] += (sum_of(products) >> CONV_SHIFT) * POINT_COUNT;
    }
}

AVX2 static void pool_convolved(const ConvolutionInput *context, const uint16_t *points, int count,
                                uint16_t sums[2][VIEW_FEATURES]) {
    __m256i totals[2][2] = {0}, convolved[2][2];
    for (int point = 0; point < count; point++) {
        convolve(context, points[point], convolved);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            totals[i / 2][i % 2] = _mm256_adds_epu16(
                totals[i / 2][i % 2], _mm256_srli_epi16(convolved[i / 2][i % 2], CONV_POOL_SHIFT));
    }
#pragma GCC unroll 2
    for (int view = 0; view < 2; view++) {
        store(sums[view], _mm256_permute2x128_si256(totals[view][0], totals[view][1], 0x20));
        store(sums[view] + VIEW_FEATURES / 2,
              _mm256_permute2x128_si256(totals[view][0], totals[view][1], 0x31));
    }
}

AVX2 static int32_t best_below(const int32_t *keys, int count, int32_t limit) {
    return plain_best_below(keys, count, limit);
}
/* NOLINTEND(portability-simd-intrinsics) */

const Kernels avx2_kernels = {"avx2",         update_cells, layer, add_policy, add_convolved_policy,
                              pool_convolved, best_below};
#endif
