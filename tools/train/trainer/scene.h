/* One example of a batch, as the loops of cells.c and convolution.h see it. Vectors of features
 * have the mover's view first. */
#pragma once

#include <string.h>

#include "tools/train/trainer/examples.h"

enum { BOTH = 2 * VIEW_FEATURES };
#define FEATURE_UNIT (1.0F / 64)

typedef int8_t Row[BOTH];
typedef float RowSlopes[BOTH];

typedef struct {
    int64_t size;
    const Example *examples;
    const ExampleCell *cells;
    const Row *windows, *patterns, *convolutions;
    const int16_t *policy_terms;
    /* By cell, from one step to the next: the features, and the slopes of the loss by each query's
     * logit. */
    Row *features;
    float (*logit_slopes)[QUERY_KINDS];
} Batch;

typedef struct {
    RowSlopes *windows, *patterns, *convolutions;
    float *policy_terms;
} Slopes;

typedef struct {
    int count, best;
    const ExampleCell *cells;
    Row *features;
    float (*logit_slopes)[QUERY_KINDS];
    /* Every point with no features has the first cell, which is blank. */
    int16_t cell_at[POINT_COUNT];
} Scene;

static inline void open_scene(const Batch *batch, int64_t index, Scene *scene) {
    const Example *example = &batch->examples[index];
    scene->count = example->cell_count;
    scene->best = example->best_cell;
    scene->cells = &batch->cells[example->first_cell];
    scene->features = &batch->features[example->first_cell];
    scene->logit_slopes = &batch->logit_slopes[example->first_cell];
    memset(scene->cell_at, 0, sizeof scene->cell_at);
    for (int cell = 1; cell < scene->count; cell++)
        scene->cell_at[scene->cells[cell].point] = (int16_t)cell;
}

static inline void add_times(float *restrict sums, const float *restrict terms, float factor,
                             int count) {
    for (int i = 0; i < count; i++) sums[i] += factor * terms[i];
}
