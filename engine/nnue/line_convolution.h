/* A convolution joins each feature of a cell with the same feature of the cells along its four
 * lines. Its weights depend on what a stone there would make, so it can tell that one threat leads
 * to the next. */
#pragma once

#include "engine/nnue/features.h"

enum {
    POINT_GATES = THREAT_COUNT * THREAT_COUNT,
    LINE_GATES = LINE_KINDS * MOVE_KINDS * SHAPE_COUNT * SHAPE_COUNT,
    /* A line has a near span and a far one, each of two cells on either side. A span's features are
     * summed, up to 255. */
    SPANS = 2,
    SPAN_CELLS = 4,
    /* Weights count in 32nds and are within 63. The bias is a weight for a feature that is
     * always 1. The products are added in 16 bits, which wrap round alike on every path. */
    BIAS_FEATURE = 64,
};

/* The views are the mover's and its opponent's. */
typedef struct {
    Features points[POINT_GATES][2]; /* for the cell's own features, and the bias */
    Features lines[LINE_GATES][SPANS];
} LineConvolution;

/* Which of a convolution's weights a cell takes. */
typedef struct {
    uint16_t point, lines[DIRECTIONS];
} Gates;

static inline Gates gates_of(Cell cell, Colour us) {
    Colour them = opponent_of(us);
    Threat threat = summary_threat(half_of(cell.summary, us));
    Gates gates;
    gates.point = (uint16_t)(threat * THREAT_COUNT + summary_threat(half_of(cell.summary, them)));
    int own = half_of(cell.shapes, us), enemy = half_of(cell.shapes, them);
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++) {
        int kinds = line_kind(d) * MOVE_KINDS + move_kind(threat);
        gates.lines[d] = (uint16_t)((kinds * SHAPE_COUNT + (own >> 4 * d & 15)) * SHAPE_COUNT +
                                    (enemy >> 4 * d & 15));
    }
    return gates;
}

static inline int span_offset(int direction, int span, int cell) {
    return (cell % 2 ? -1 : 1) * (2 * span + cell / 2 + 1) * direction_step(direction);
}
