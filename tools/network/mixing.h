/* A Mixer at one cell, forward and backward. */
#pragma once

#include "tools/network/scene.h"

#define MIX_UNIT (1.0F / 32)

enum { MIXER_ROWS = sizeof(Mixer) / sizeof(Lanes), ALL_SPANS = DIRECTIONS * SPANS };

/* What a cell mixes, the rows of the mixers that it does so with, and the result. */
typedef struct {
    _Alignas(64) int16_t sums[ALL_SPANS][BOTH];
    RowSlopes mixed;
    int neighbours[ALL_SPANS][SPAN_CELLS];
    int span_rows[ALL_SPANS], centre_row, bias_row;
} Site;

static inline void sum_span(const Scene *scene, const int neighbours[SPAN_CELLS],
                            int16_t *restrict sums) {
    const int8_t *a = scene->lanes[neighbours[0]], *b = scene->lanes[neighbours[1]];
    const int8_t *c = scene->lanes[neighbours[2]], *d = scene->lanes[neighbours[3]];
    for (int i = 0; i < BOTH; i++) {
        int16_t sum = (int16_t)((uint8_t)(a[i] + b[i]) + (uint8_t)(c[i] + d[i]));
        sums[i] = (int16_t)(sum < UINT8_MAX ? sum : UINT8_MAX);
    }
}

static inline void mix(const Batch *batch, const Scene *scene, int index, MixerKind kind,
                       Site *restrict site) {
    const ExampleCell *cell = &scene->cells[index];
    const int first_row = (int)kind * MIXER_ROWS;
    site->centre_row = first_row + 2 * cell->gates.point;
    site->bias_row = site->centre_row + 1;
    int16_t total[BOTH];
    for (int i = 0; i < BOTH; i++)
        total[i] = (int16_t)(scene->lanes[index][i] * batch->mixers[site->centre_row][i] +
                             BIAS_LANE * batch->mixers[site->bias_row][i]);
#pragma GCC unroll 8
    for (int span = 0; span < ALL_SPANS; span++) {
        int d = span / SPANS;
        int row = site->span_rows[span] =
            first_row + 2 * POINT_GATES + SPANS * cell->gates.lines[d] + span % SPANS;
        for (int place = 0; place < SPAN_CELLS; place++)
            site->neighbours[span][place] =
                scene->cell_at[cell->point + span_offset(d, span % SPANS, place)];
        sum_span(scene, site->neighbours[span], site->sums[span]);
        for (int i = 0; i < BOTH; i++)
            total[i] = (int16_t)(total[i] + site->sums[span][i] * batch->mixers[row][i]);
    }
    for (int i = 0; i < BOTH; i++)
        site->mixed[i] = (float)(total[i] > 0 ? total[i] : 0) * LANE_UNIT * MIX_UNIT;
}

/* The slopes by the mixed lanes are `factor` times `by_mixed`. */
static inline void mix_backward(const Batch *batch, const Scene *scene, int cell, MixerKind kind,
                                const float *by_mixed, float factor, RowSlopes *lane_slopes,
                                const Slopes *out) {
    Site site;
    _Alignas(64) RowSlopes by_total, by_input;
    mix(batch, scene, cell, kind, &site);
    const int8_t *centre = scene->lanes[cell], *weights = batch->mixers[site.centre_row];
    float *by_bias = out->mixers[site.bias_row], *by_weight = out->mixers[site.centre_row];
#pragma omp simd
    for (int i = 0; i < BOTH; i++) {
        by_total[i] = (float)(site.mixed[i] > 0) * factor * by_mixed[i];
        by_bias[i] += by_total[i];
        by_weight[i] += by_total[i] * (float)centre[i] * LANE_UNIT;
        lane_slopes[cell][i] += by_total[i] * (float)weights[i] * MIX_UNIT;
    }
    for (int span = 0; span < ALL_SPANS; span++) {
        weights = batch->mixers[site.span_rows[span]];
        by_weight = out->mixers[site.span_rows[span]];
#pragma omp simd
        for (int i = 0; i < BOTH; i++) {
            float sum = site.sums[span][i];
            by_weight[i] += by_total[i] * sum * LANE_UNIT;
            by_input[i] = (float)(sum < UINT8_MAX) * by_total[i] * (float)weights[i] * MIX_UNIT;
        }
        for (int place = 0; place < SPAN_CELLS; place++)
            add_times(lane_slopes[site.neighbours[span][place]], by_input, 1, BOTH);
    }
}
