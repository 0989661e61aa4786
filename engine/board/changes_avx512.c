/* Updates a board's cells sixteen at a time. Lookups are slow in vectors, so it works out most of
 * what board.c looks up. */
#include "engine/board/changes.h"

#ifdef __x86_64__
#include <immintrin.h>

#include "engine/board/processor.h"

#define AVX512 COMPILED_WITH(AVX512_VBMI_FEATURES)

enum { PER_VECTOR = 16, HALF_VECTOR = 8, BITS_PER_LINE = 16 };

/* NOLINTBEGIN(portability-simd-intrinsics): board.c has the portable twin. */
AVX512 static inline __m512i load(const void *from) { return _mm512_loadu_si512(from); }
AVX512 static inline __m512i each(uint32_t value) { return _mm512_set1_epi32((int)value); }

/* As window_state(). With walls in all the cells beyond a wall, a half's state is the number whose
 * ternary digits are its cells, a wall's digit being 3. */
AVX512 static inline __m512i states_of(__m512i windows) {
    static const uint32_t places[REACH] = {1, 3, 9, 27, 81};
    __m512i halves = _mm512_mask_blend_epi16(0xaaaaaaaa, windows, _mm512_slli_epi32(windows, 4));
    __m512i states = _mm512_setzero_si512();
#pragma GCC unroll 5
    for (unsigned cell = 0; cell < REACH; cell++) {
        __m512i digits = _mm512_srli_epi32(halves, 2 * cell) & each(0x30003);
        __m512i weights = each(places[REACH - 1 - cell] * HALF_STATES | places[cell] << 16);
        states = _mm512_add_epi32(states, _mm512_madd_epi16(digits, weights));
    }
    return states;
}

/* Both colours' shapes on one line, placed as a Cell has them for the first direction. */
AVX512 static inline __m512i line_shapes(Rule rule, __m512i windows, __mmask16 listed) {
    _Static_assert(WINDOW_STATES % 4 == 0, "the table is read in whole words");
    __m512i states = states_of(windows);
    __m512i words = _mm512_mask_i32gather_epi32(each(0), listed, _mm512_srli_epi32(states, 2),
                                                shape_table[rule], 4);
    __m512i both = _mm512_rorv_epi32(words, _mm512_slli_epi32(states, 3)) & each(0xff);
    return (both | _mm512_slli_epi32(both, 12)) & each(0xf000f);
}

AVX512 static inline void put_larger_first(__m512i *first, __m512i *second) {
    __m512i larger = _mm512_max_epi16(*first, *second);
    *second = _mm512_min_epi16(*first, *second);
    *first = larger;
}

AVX512 static inline __m512i rank_term(int place, __m512i shapes) {
    return _mm512_permutexvar_epi16(shapes, load(pattern_rank_terms[place]));
}

/* As pattern_table, for both colours. */
AVX512 static inline __m512i summaries_of(Rule rule, __m512i shapes) {
    __m512i best[DIRECTIONS];
#pragma GCC unroll 4
    for (unsigned d = 0; d < DIRECTIONS; d++)
        best[d] = _mm512_srli_epi32(shapes, 4 * d) & each(0xf000f);
    put_larger_first(&best[0], &best[1]);
    put_larger_first(&best[2], &best[3]);
    put_larger_first(&best[0], &best[2]);
    put_larger_first(&best[1], &best[3]);
    put_larger_first(&best[1], &best[2]);
    __m512i patterns =
        _mm512_add_epi16(_mm512_add_epi16(rank_term(0, best[0]), rank_term(1, best[1])),
                         _mm512_add_epi16(rank_term(2, best[2]), best[3]));
    /* The best two shapes decide the threat, unless fouls hide a five. */
    const __m512i five = _mm512_set1_epi16(SHAPE_FIVE);
    __m512i second = _mm512_mask_mov_epi16(
        best[1], _mm512_cmpeq_epi16_mask(best[2], five) | _mm512_cmpeq_epi16_mask(best[3], five),
        five);
    __m512i threats = _mm512_permutex2var_epi8(load(pair_threats),
                                               _mm512_add_epi16(rank_term(2, best[0]), second),
                                               load(&pair_threats[SHAPE_PAIRS / 2]));
    unsigned black_shift = rule == RULE_RENJU ? PATTERN_BITS - 4 : PATTERN_BITS;
    __m512i shifts = each(black_shift | PATTERN_BITS << 16);
    return patterns | (_mm512_sllv_epi16(threats, shifts) & each(THREAT_BITS));
}

/* Eight pairs of words, from the first or the second half of each vector. */
AVX512 static inline __m512i paired(__m512i low, __m512i high, unsigned half) {
    const __m512i order = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    return _mm512_permutex2var_epi32(low, order | each(HALF_VECTOR * half), high);
}

/* Up to sixteen cells on the lines of a move. */
typedef struct {
    __m512i directions, points, windows;
    Window reach;
    __mmask16 listed;
} Group;

/* Each of `bits` is BITS_PER_LINE times a direction, plus the place of a cell in that LineWalk. */
AVX512 static inline Group group_of(const LineWalk walks[DIRECTIONS], Point move, __m512i bits,
                                    int count) {
    const __m512i keys =
        _mm512_zextsi256_si512(_mm256_setr_epi64x((int64_t)walks[0].key, (int64_t)walks[1].key,
                                                  (int64_t)walks[2].key, (int64_t)walks[3].key));
    const __m512i steps = _mm512_zextsi128_si512(
        _mm_setr_epi32(walks[0].step, walks[1].step, walks[2].step, walks[3].step));
    __m512i directions = _mm512_srli_epi32(bits, 4), cells = bits & each(BITS_PER_LINE - 1);
    __m512i low_words = _mm512_slli_epi32(directions, 1);
    __m512i windows = _mm512_shrdv_epi32(_mm512_permutexvar_epi32(low_words, keys),
                                         _mm512_permutexvar_epi32(low_words | each(1), keys),
                                         _mm512_slli_epi32(cells, 1));
    __m512i offsets = _mm512_madd_epi16(_mm512_sub_epi16(cells, each(REACH)),
                                        _mm512_permutexvar_epi32(directions, steps));
    return (Group){directions, _mm512_add_epi32(_mm512_set1_epi32(move), offsets),
                   windows & each(walks[0].reach), walks[0].reach,
                   (__mmask16)_bzhi_u32(0xffff, (unsigned)count)};
}

/* Writes eight changes, from their cells before and their other two words. */
AVX512 static inline void log_eight(CellChange *log, __m512i before, __m512i rest) {
    _Static_assert(sizeof *log == 2 * sizeof(uint64_t), "a change is a cell and a pair of words");
    const __m512i first = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
    const __m512i second = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
    _mm512_storeu_si512(log, _mm512_permutex2var_epi64(before, first, rest));
    _mm512_storeu_si512(log + HALF_VECTOR / 2, _mm512_permutex2var_epi64(before, second, rest));
}

/* Returns a bit for each cell whose threats changed. It fills sixteen places in `log`, listed or
 * not; there is room, as the last moves on a board change far fewer cells than a move may. */
AVX512 static inline uint64_t update_group(Board *board, Group group, CellChange *log) {
    const __m512i evens =
        _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const __m256i points[2] = {_mm512_castsi512_si256(group.points),
                               _mm512_extracti64x4_epi64(group.points, 1)};
    const __mmask8 listed[2] = {(__mmask8)group.listed, (__mmask8)(group.listed >> HALF_VECTOR)};
    /* Cells beyond the reach cannot matter, and as walls they suit states_of(). */
    __m512i line = line_shapes(board->rule, group.windows | each(~group.reach), group.listed);
    __m512i before[2];
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++)
        before[half] = _mm512_mask_i32gather_epi64(each(0), listed[half], points[half],
                                                   board->cells, sizeof(Cell));
    __m512i shifts = _mm512_slli_epi32(group.directions, 2);
    __m512i shapes = (_mm512_permutex2var_epi32(before[0], evens, before[1]) &
                      ~_mm512_sllv_epi32(each(0xf000f), shifts)) |
                     _mm512_sllv_epi32(line, shifts);
    __m512i summaries = summaries_of(board->rule, shapes);
    __m512i places = _mm512_slli_epi32(group.points, CHANGE_POINT_SHIFT) | group.windows |
                     _mm512_slli_epi32(group.directions, 2 * REACH);
#pragma GCC unroll 2
    for (unsigned half = 0; half < 2; half++, log += HALF_VECTOR) {
        log_eight(log, before[half], paired(summaries, places, half));
        _mm512_mask_i32scatter_epi64(board->cells, listed[half], points[half],
                                     paired(shapes, summaries, half), sizeof(Cell));
    }
    __m512i changed = summaries ^ _mm512_permutex2var_epi32(before[0], evens | each(1), before[1]);
    return _mm512_mask_test_epi32_mask(group.listed, changed, each(THREAT_BITS));
}

/* A bit for each colour, at the place of its threat in Threats.count. */
static inline __mmask32 count_bits(uint32_t summary) {
    return 1U << summary_threat(half_of(summary, BLACK)) |
           1U << THREAT_COUNT << summary_threat(half_of(summary, WHITE));
}

AVX512 static inline void note_threats(Threats *threats, const CellChange *log, uint64_t bits) {
    const __m512i one = _mm512_set1_epi16(1);
    __m512i counts = _mm512_maskz_loadu_epi16((1U << 2 * THREAT_COUNT) - 1, threats->count);
    for (; bits; bits &= bits - 1) {
        const CellChange *change = &log[__builtin_ctzll(bits)];
        counts = _mm512_mask_sub_epi16(counts, count_bits(change->before.summary), counts, one);
        counts = _mm512_mask_add_epi16(counts, count_bits(change->summary_after), counts, one);
        note_in_sets(threats, change);
    }
    memcpy(threats->count, &counts, sizeof threats->count);
}

/* A byte for each bit that is set, lowest first. */
AVX512 static inline __m512i places_of_bits(uint64_t bits) {
    const __m512i ascending = _mm512_setr_epi64(
        0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110, 0x1f1e1d1c1b1a1918,
        0x2726252423222120, 0x2f2e2d2c2b2a2928, 0x3736353433323130, 0x3f3e3d3c3b3a3938);
    return _mm512_maskz_compress_epi8(bits, ascending);
}

AVX512 void change_cells_avx512(Board *board, BoardStep *step) {
    Point move = step->move;
    CellChange *log = &board->changes[step->first_change];
    log[0] = (CellChange){board->cells[move], .place = change_place(move, 0, 0)};
    board->cells[move] = (Cell){0};
    uint64_t threat_bits = (log[0].before.summary & THREAT_BITS) != 0, empties = 0;
    LineWalk walks[DIRECTIONS];
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++) {
        walks[d] = line_walk(&board->lines, board->rule, move, d);
        empties |= (uint64_t)_pext_u32(walks[d].empties, LOW_BIT_OF_EACH_CELL) << BITS_PER_LINE * d;
    }
    __m512i bits = places_of_bits(empties);
    int count = 1 + __builtin_popcountll(empties);
    for (int done = 1; done < count; done += PER_VECTOR) {
        Group group =
            group_of(walks, move, _mm512_cvtepu8_epi32(_mm512_castsi512_si128(bits)), count - done);
        threat_bits |= update_group(board, group, &log[done]) << done;
        bits = _mm512_alignr_epi32(bits, bits, PER_VECTOR / 4);
    }
    step->end_change = step->first_change + count;
    copy_threats(&step->threats_before, &board->threats);
    note_threats(&board->threats, log, threat_bits);
}
/* NOLINTEND(portability-simd-intrinsics) */
#endif
