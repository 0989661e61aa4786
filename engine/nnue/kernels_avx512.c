#include "engine/nnue/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#include "engine/board/processor.h"

#define AVX512 COMPILED_WITH(AVX512_VNNI_FEATURES)

_Static_assert(sizeof(Features) == sizeof(__m512i), "a cell's features are one vector");
enum { PER_VECTOR = 16, SWAP_HALVES = 0x4e };

/* NOLINTBEGIN(portability-simd-intrinsics): kernels_portable.c is the portable twin. */
AVX512 static inline __m512i load(const void *from) { return _mm512_loadu_si512(from); }
AVX512 static inline __m512i swapped(__m512i views) {
    return _mm512_shuffle_i64x2(views, views, SWAP_HALVES);
}

AVX512 static inline __mmask16 first_of(int count) {
    return (__mmask16)_bzhi_u32(0xffff, (unsigned)min_int(count, PER_VECTOR));
}

/* Unpacking works within each quarter of a vector. This puts one view's features back in order. */
AVX512 static inline __m512i view_of(__m512i low, __m512i high, int view) {
    __m512i order = view ? _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15)
                         : _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    return _mm512_permutex2var_epi64(low, order, high);
}

AVX512 static void update_cells(const CellBatch *shared, uint16_t sums[2][VIEW_FEATURES]) {
    CellBatch batch = *shared; /* stores of bytes would make the compiler reload it */
    /* The changes are added as pairs of features, and the odd features once more on their own. That
     * gives both sums without widening every cell. */
    __m512i both = _mm512_setzero_si512(), odd = both;
    while (batch.change < batch.end) {
        Features *features = &batch.features[batch.slot];
        const CellInput input = batch_take(&batch);
        /* No weight is beyond half the range, so two always add up exactly. */
        __m512i straight = _mm512_add_epi8(load(&batch.windows[input.rows[0]]),
                                           load(&batch.windows[input.rows[1]]));
        __m512i slanting = _mm512_add_epi8(load(&batch.windows[input.rows[2]]),
                                           load(&batch.windows[input.rows[3]]));
        __m512i patterns =
            _mm512_add_epi8(load(&batch.patterns[BLACK][input.patterns[BLACK]]),
                            swapped(load(&batch.patterns[WHITE][input.patterns[WHITE]])));
        __m512i after =
            _mm512_max_epi8(_mm512_adds_epi8(_mm512_adds_epi8(straight, slanting), patterns),
                            _mm512_setzero_si512());
        __m512i before = load(&batch.features[input.replaces]);
        _mm512_storeu_si512(features, after);
        both = _mm512_add_epi16(both, _mm512_sub_epi16(after, before));
        odd = _mm512_add_epi16(odd, _mm512_srai_epi16(_mm512_sub_epi8(after, before), 8));
    }
    __m512i even = _mm512_sub_epi16(both, _mm512_slli_epi16(odd, 8));
    __m512i low = _mm512_unpacklo_epi16(even, odd), high = _mm512_unpackhi_epi16(even, odd);
    for (int view = 0; view < 2; view++)
        _mm512_storeu_si512(sums[view],
                            _mm512_add_epi16(load(sums[view]), view_of(low, high, view)));
}

AVX512 static void layer(const int16_t *inputs, int pairs, const WeightPair *weights,
                         const int32_t *bias, Scaling scaling, int16_t *outputs) {
    enum { CHAINS = 4 }; /* of additions that need not wait for each other */
    __m512i sums[CHAINS][2] = {{load(bias), load(bias + PER_VECTOR)}};
    for (int pair = 0; pair < pairs; pair += CHAINS) {
#pragma GCC unroll 4
        for (int chain = 0; chain < CHAINS; chain++) {
            int32_t both = 0;
            memcpy(&both, &inputs[2 * (pair + chain)], sizeof both);
#pragma GCC unroll 2
            for (int i = 0; i < 2; i++)
                sums[chain][i] =
                    _mm512_dpwssd_epi32(sums[chain][i], _mm512_set1_epi32(both),
                                        load(weights[pair + chain].to[i * PER_VECTOR]));
        }
    }
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        __m512i sum = _mm512_add_epi32(_mm512_add_epi32(sums[0][i], sums[1][i]),
                                       _mm512_add_epi32(sums[2][i], sums[3][i]));
        sum = _mm512_max_epi32(_mm512_srai_epi32(sum, (unsigned)scaling.shift),
                               _mm512_set1_epi32(scaling.low));
        _mm256_storeu_si256(
            (__m256i *)&outputs[i * PER_VECTOR],
            _mm512_cvtepi32_epi16(_mm512_min_epi32(sum, _mm512_set1_epi32(scaling.high))));
    }
}

/* The sums of four vectors, in one pass. */
AVX512 static inline __m128i sums_of(const __m512i four[4]) {
    __m512i first = _mm512_add_epi32(_mm512_unpacklo_epi32(four[0], four[1]),
                                     _mm512_unpackhi_epi32(four[0], four[1]));
    __m512i second = _mm512_add_epi32(_mm512_unpacklo_epi32(four[2], four[3]),
                                      _mm512_unpackhi_epi32(four[2], four[3]));
    __m512i all = _mm512_add_epi32(_mm512_unpacklo_epi64(first, second),
                                   _mm512_unpackhi_epi64(first, second));
    __m256i half = _mm256_add_epi32(_mm512_castsi512_si256(all), _mm512_extracti64x4_epi64(all, 1));
    return _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
}

AVX512 static void add_policy(const Features *shared_query, const Features *features,
                              const uint16_t *slot_of, int32_t *keys, int count) {
    const __m512i query = load(shared_query);
    for (int move = 0; move < count; move += 4) {
        __m512i products[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            int32_t key = keys[min_int(move + i, count - 1)];
            products[i] = _mm512_dpbusd_epi32(
                _mm512_setzero_si512(), load(&features[slot_of[key & (POINT_COUNT - 1)]]), query);
        }
        __mmask8 listed = (__mmask8)first_of(count - move);
        __m128i gains = _mm_mullo_epi32(_mm_srai_epi32(sums_of(products), POLICY_SHIFT),
                                        _mm_set1_epi32(POINT_COUNT));
        _mm_mask_storeu_epi32(&keys[move], listed,
                              _mm_add_epi32(_mm_maskz_loadu_epi32(listed, &keys[move]), gains));
    }
}

/* Features that were widened by unpacking. */
typedef struct {
    __m512i low, high;
} Wide;

/* Adds two inputs times their weights, whose views `order` makes Black's and White's. */
AVX512 static inline Wide add_weighted(Wide sum, __m512i first, __m512i second,
                                       const Features weights[2], __m512i order) {
    __m512i a = _mm512_permutexvar_epi64(order, load(&weights[0]));
    __m512i b = _mm512_permutexvar_epi64(order, load(&weights[1]));
    return (Wide){
        _mm512_add_epi16(sum.low, _mm512_maddubs_epi16(_mm512_unpacklo_epi8(first, second),
                                                       _mm512_unpacklo_epi8(a, b))),
        _mm512_add_epi16(sum.high, _mm512_maddubs_epi16(_mm512_unpackhi_epi8(first, second),
                                                        _mm512_unpackhi_epi8(a, b))),
    };
}

AVX512 static inline __m512i span_sum(const Features *features, const uint16_t *slot, int direction,
                                      int span) {
    __m512i sum = load(&features[slot[span_offset(direction, span, 0)]]);
#pragma GCC unroll 4
    for (int cell = 1; cell < SPAN_CELLS; cell++)
        sum = _mm512_adds_epu8(sum, load(&features[slot[span_offset(direction, span, cell)]]));
    return sum;
}

AVX512 static inline __attribute__((always_inline)) Wide convolve(const ConvolutionInput *context,
                                                                  Point point) {
    const __m512i zero = _mm512_setzero_si512();
    const __m512i order = _mm512_xor_si512(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7),
                                           _mm512_set1_epi64(4 * (int64_t)context->to_play));
    const uint16_t *slot = &context->slot_of[point];
    const Gates gates = gates_of(context->cells[point], context->to_play);
    Wide sum = add_weighted((Wide){zero, zero}, load(&context->features[*slot]),
                            _mm512_set1_epi8(BIAS_FEATURE),
                            context->convolution->points[gates.point], order);
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++)
        sum = add_weighted(sum, span_sum(context->features, slot, d, 0),
                           span_sum(context->features, slot, d, 1),
                           context->convolution->lines[gates.lines[d]], order);
    return (Wide){_mm512_max_epi16(sum.low, zero), _mm512_max_epi16(sum.high, zero)};
}

AVX512 static void add_convolved_policy(const Features *query, const ConvolutionInput *shared,
                                        int32_t *const *keys, int count) {
    const ConvolutionInput context =
        *shared; /* stores to the keys would make the compiler reload it */
    const __m512i zero = _mm512_setzero_si512();
    const Wide asked = {_mm512_srai_epi16(_mm512_unpacklo_epi8(zero, load(query)), 8),
                        _mm512_srai_epi16(_mm512_unpackhi_epi8(zero, load(query)), 8)};
    for (int move = 0; move < count; move++) {
        Wide convolved = convolve(&context, *keys[move] & (POINT_COUNT - 1));
        __m512i products = _mm512_dpwssd_epi32(_mm512_madd_epi16(convolved.low, asked.low),
                                               convolved.high, asked.high);
        *keys[move] += (_mm512_reduce_add_epi32(products) >> CONV_SHIFT) * POINT_COUNT;
    }
}

AVX512 static void pool_convolved(const ConvolutionInput *context, const uint16_t *points,
                                  int count, uint16_t sums[2][VIEW_FEATURES]) {
    __m512i low = _mm512_setzero_si512(), high = low;
    for (int point = 0; point < count; point++) {
        Wide convolved = convolve(context, points[point]);
        low = _mm512_adds_epu16(low, _mm512_srli_epi16(convolved.low, CONV_POOL_SHIFT));
        high = _mm512_adds_epu16(high, _mm512_srli_epi16(convolved.high, CONV_POOL_SHIFT));
    }
    for (int view = 0; view < 2; view++) _mm512_storeu_si512(sums[view], view_of(low, high, view));
}

AVX512 static int32_t best_below(const int32_t *keys, int count, int32_t limit) {
    __m512i best = _mm512_set1_epi32(INT32_MIN);
    for (int move = 0; move < count; move += PER_VECTOR) {
        __mmask16 listed = first_of(count - move);
        __m512i some = _mm512_maskz_loadu_epi32(listed, &keys[move]);
        best = _mm512_mask_max_epi32(
            best, _mm512_mask_cmplt_epi32_mask(listed, some, _mm512_set1_epi32(limit)), best, some);
    }
    return _mm512_reduce_max_epi32(best);
}
/* NOLINTEND(portability-simd-intrinsics) */

const Kernels avx512_kernels = {
    "avx512", update_cells, layer, add_policy, add_convolved_policy, pool_convolved, best_below};
#endif
