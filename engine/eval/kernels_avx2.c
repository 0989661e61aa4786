#include "engine/eval/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

/* NOLINTBEGIN(portability-simd-intrinsics): kernels_portable.c is the portable twin. */
AVX2 static inline __m256i load(const void *from) { return _mm256_loadu_si256(from); }
AVX2 static inline void store(void *to, __m256i value) { _mm256_storeu_si256(to, value); }

AVX2 static inline __m256i view_of(const CellBatch *batch, const CellInput *input, Colour view) {
    /* No weight is beyond half the range, so two always add up exactly. */
    __m256i straight = _mm256_add_epi8(load(batch->windows[input->rows[0]].view[view]),
                                       load(batch->windows[input->rows[1]].view[view]));
    __m256i slanting = _mm256_add_epi8(load(batch->windows[input->rows[2]].view[view]),
                                       load(batch->windows[input->rows[3]].view[view]));
    __m256i patterns =
        _mm256_add_epi8(load(batch->patterns[BLACK][input->patterns[BLACK]].view[view != BLACK]),
                        load(batch->patterns[WHITE][input->patterns[WHITE]].view[view != WHITE]));
    return _mm256_max_epi8(_mm256_adds_epi8(_mm256_adds_epi8(straight, slanting), patterns),
                           _mm256_setzero_si256());
}

AVX2 static void update_cells(const CellBatch *shared, uint16_t sums[2][WIDTH]) {
    const CellBatch batch = *shared; /* stores of bytes would make the compiler reload it */
    __m256i totals[2][2];
    memcpy(totals, sums, sizeof totals);
    for (int slot = batch.first_slot; slot < batch.end_slot; slot++) {
        const CellInput input = batch.inputs[slot];
#pragma GCC unroll 2
        for (int view = 0; view < 2; view++) {
            __m256i after = view_of(&batch, &input, (Colour)view);
            __m256i change = _mm256_sub_epi8(after, load(batch.lanes[input.replaces].view[view]));
            store(batch.lanes[slot].view[view], after);
            totals[view][0] = _mm256_add_epi16(
                totals[view][0], _mm256_cvtepi8_epi16(_mm256_castsi256_si128(change)));
            totals[view][1] = _mm256_add_epi16(
                totals[view][1], _mm256_cvtepi8_epi16(_mm256_extracti128_si256(change, 1)));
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

AVX2 static void add_merits(const Lanes *query, const Lanes *lanes, const uint16_t *slot_of,
                            int32_t *keys, int count) {
    __m256i black = load(query->view[BLACK]), white = load(query->view[WHITE]);
    __m256i ones = _mm256_set1_epi16(1);
    for (int move = 0; move < count; move++) {
        const Lanes *cell = &lanes[slot_of[keys[move] & (POINT_COUNT - 1)]];
        __m256i eight = _mm256_add_epi32(
            _mm256_madd_epi16(_mm256_maddubs_epi16(load(cell->view[BLACK]), black), ones),
            _mm256_madd_epi16(_mm256_maddubs_epi16(load(cell->view[WHITE]), white), ones));
        __m128i four =
            _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
        __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        int32_t product = _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
        keys[move] += (product >> MERIT_SHIFT) * POINT_COUNT;
    }
}
/* NOLINTEND(portability-simd-intrinsics) */

const Kernels *fastest_kernels(void) {
    static const Kernels avx2_kernels = {"avx2", update_cells, layer, add_merits};
    return __builtin_cpu_supports("avx2") ? &avx2_kernels : &portable_kernels;
}
#else
const Kernels *fastest_kernels(void) { return &portable_kernels; }
#endif
