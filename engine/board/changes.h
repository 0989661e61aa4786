/* What both ways of updating a board's cells share. Private to engine/board/. */
#pragma once

#include "engine/board/line.h"

/* Of a cell's summary. */
#define THREAT_BITS ((0xffffU >> PATTERN_BITS << PATTERN_BITS) * 0x10001U)

static inline bool is_hot(uint32_t summary) {
    _Static_assert(THREAT_THREE == 2, "the threats below it have only the lowest bit");
    return summary & THREAT_BITS & THREAT_BITS << 1;
}

static inline bool makes_a_four(uint32_t summary, Colour colour) {
    return summary_threat(half_of(summary, colour)) >= THREAT_FOUR;
}

static inline void note_in_sets(Threats *threats, const CellChange *change) {
    Point point = change_point(change);
    uint32_t before = change->before.summary, after = change->summary_after;
    set_toggle_if(&threats->hot, point, is_hot(before) != is_hot(after));
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        set_toggle_if(&threats->fours[colour], point,
                      makes_a_four(before, colour) != makes_a_four(after, colour));
}

/* In parts, because compilers copy the whole with a string instruction that is slow to start. */
static inline void copy_threats(Threats *restrict to, const Threats *restrict from) {
    memcpy(to->count, from->count, sizeof to->count);
    to->fours[BLACK] = from->fours[BLACK];
    to->fours[WHITE] = from->fours[WHITE];
    to->hot = from->hot;
}

/* The stone is in the line keys already. This updates its cell, the cells on its lines and the
 * threats, and logs the changes in the step. */
void change_cells_avx512(Board *board, BoardStep *step);
