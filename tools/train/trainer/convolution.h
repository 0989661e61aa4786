/* A LineConvolution at one cell, forward and backward. */
#pragma once

#include "tools/train/trainer/scene.h"

#define CONV_UNIT (1.0F / 32)

enum {
    CONVOLUTION_ROWS = sizeof(LineConvolution) / sizeof(Features),
    ALL_SPANS = DIRECTIONS * SPANS
};

/* What a cell convolves, the rows of weights that it does so with, and the result. */
typedef struct {
    _Alignas(64) int16_t sums[ALL_SPANS][BOTH];
    RowSlopes convolved;
    int neighbours[ALL_SPANS][SPAN_CELLS];
    int span_rows[ALL_SPANS], centre_row, bias_row;
} Site;

static inline void sum_span(const Scene *scene, const int neighbours[SPAN_CELLS],
                            int16_t *restrict sums) {
    const int8_t *a = scene->features[neighbours[0]], *b = scene->features[neighbours[1]];
    const int8_t *c = scene->features[neighbours[2]], *d = scene->features[neighbours[3]];
    for (int i = 0; i < BOTH; i++) {
        int16_t sum = (int16_t)((uint8_t)(a[i] + b[i]) + (uint8_t)(c[i] + d[i]));
        sums[i] = (int16_t)(sum < UINT8_MAX ? sum : UINT8_MAX);
    }
}

static inline void convolve(const Batch *batch, const Scene *scene, int index, ConvolutionKind kind,
                            Site *restrict site) {
    const ExampleCell *cell = &scene->cells[index];
    const int first_row = (int)kind * CONVOLUTION_ROWS;
    site->centre_row = first_row + 2 * cell->gates.point;
    site->bias_row = site->centre_row + 1;
    int16_t total[BOTH];
    for (int i = 0; i < BOTH; i++)
        total[i] = (int16_t)(scene->features[index][i] * batch->convolutions[site->centre_row][i] +
                             BIAS_FEATURE * batch->convolutions[site->bias_row][i]);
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
            total[i] = (int16_t)(total[i] + site->sums[span][i] * batch->convolutions[row][i]);
    }
    for (int i = 0; i < BOTH; i++)
        site->convolved[i] = (float)(total[i] > 0 ? total[i] : 0) * FEATURE_UNIT * CONV_UNIT;
}

/* The slopes by the convolved features are `factor` times `by_convolved`. */
static inline void convolve_backward(const Batch *batch, const Scene *scene, int cell,
                                     ConvolutionKind kind, const float *by_convolved, float factor,
                                     RowSlopes *feature_slopes, const Slopes *out) {
    Site site;
    _Alignas(64) RowSlopes by_total, by_input;
    convolve(batch, scene, cell, kind, &site);
    const int8_t *centre = scene->features[cell], *weights = batch->convolutions[site.centre_row];
    float *by_bias = out->convolutions[site.bias_row],
          *by_weight = out->convolutions[site.centre_row];
#pragma omp simd
    for (int i = 0; i < BOTH; i++) {
        by_total[i] = (float)(site.convolved[i] > 0) * factor * by_convolved[i];
        by_bias[i] += by_total[i];
        by_weight[i] += by_total[i] * (float)centre[i] * FEATURE_UNIT;
        feature_slopes[cell][i] += by_total[i] * (float)weights[i] * CONV_UNIT;
    }
    for (int span = 0; span < ALL_SPANS; span++) {
        weights = batch->convolutions[site.span_rows[span]];
        by_weight = out->convolutions[site.span_rows[span]];
#pragma omp simd
        for (int i = 0; i < BOTH; i++) {
            float sum = site.sums[span][i];
            by_weight[i] += by_total[i] * sum * FEATURE_UNIT;
            by_input[i] = (float)(sum < UINT8_MAX) * by_total[i] * (float)weights[i] * CONV_UNIT;
        }
        for (int place = 0; place < SPAN_CELLS; place++)
            add_times(feature_slopes[site.neighbours[span][place]], by_input, 1, BOTH);
    }
}
