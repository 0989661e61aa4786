/* The per-cell layer in floating point, forward and backward, for cells.py. PyTorch would hold
 * every cell's lanes in memory between steps; these loops keep them in registers. */
#include <math.h>
#include <stddef.h>

#include "engine/eval/network.h"
#include "tools/network/examples.h"

enum { BOTH = 2 * WIDTH };
#define CEILING (127.0F / 64)

typedef struct {
    const ExampleCell *cells;
    const int64_t *first_cells; /* this and the next two: one for each example in the batch */
    const int32_t *cell_counts, *best_cells;
    int64_t size;
    const float (*windows)[BOTH], (*patterns)[BOTH];
    float (*odds)[MAX_CELLS]; /* the policy's, from cells_rank() to cells_backward() */
} Batch;

/* Before the last clip. The opponent's pattern has its views the other way round. */
static inline void add_up(const Batch *batch, const ExampleCell *cell, float *restrict lanes) {
    const float *a = batch->windows[cell->rows[0]], *b = batch->windows[cell->rows[1]];
    const float *c = batch->windows[cell->rows[2]], *d = batch->windows[cell->rows[3]];
    const float *own = batch->patterns[cell->patterns[0]];
    const float *enemy = batch->patterns[cell->patterns[1]];
    for (int i = 0; i < BOTH; i++)
        lanes[i] = fminf(fmaxf(a[i] + b[i] + c[i] + d[i], -2), CEILING) + own[i];
    for (int i = 0; i < WIDTH; i++) {
        lanes[i] += enemy[WIDTH + i];
        lanes[WIDTH + i] += enemy[i];
    }
}

static inline float clipped(float lane) { return fminf(fmaxf(lane, 0), CEILING); }

static const ExampleCell *cells_of(const Batch *batch, int64_t example) {
    /* Examples come in random order, so each one's cells are a run of cache misses. */
    if (example + 1 < batch->size)
        for (int i = 0; i < batch->cell_counts[example + 1]; i += 4)
            __builtin_prefetch(&batch->cells[batch->first_cells[example + 1] + i]);
    return &batch->cells[batch->first_cells[example]];
}

void cells_pool(const Batch *batch, float (*pooled)[BOTH]) {
    for (int64_t example = 0; example < batch->size; example++) {
        const ExampleCell *cells = cells_of(batch, example);
        float sums[BOTH] = {0}, lanes[BOTH];
        for (int cell = 0; cell < batch->cell_counts[example]; cell++) {
            add_up(batch, &cells[cell], lanes);
            for (int i = 0; i < BOTH; i++) sums[i] += clipped(lanes[i]);
        }
        for (int i = 0; i < BOTH; i++) pooled[example][i] = sums[i];
    }
}

/* Gives each example's cross-entropy, whether its best move came first, and the slope of the
 * cross-entropy by its query. All are left alone where there is no move to learn. */
void cells_rank(const Batch *batch, const float (*queries)[BOTH], float *losses, float *hits,
                float (*slopes)[BOTH]) {
    for (int64_t example = 0; example < batch->size; example++) {
        int best = batch->best_cells[example], count = batch->cell_counts[example];
        if (best < 0) continue;
        const ExampleCell *cells = cells_of(batch, example);
        float *odds = batch->odds[example], total = 0, most = 0, mean[BOTH] = {0}, lanes[BOTH];
        for (int cell = 0; cell < count; cell++) {
            odds[cell] = 0;
            if (cells[cell].merit == NOT_A_CHOICE) continue;
            add_up(batch, &cells[cell], lanes);
            float logit = (float)cells[cell].merit / MERIT_PER_LOGIT;
            for (int i = 0; i < BOTH; i++) logit += clipped(lanes[i]) * queries[example][i];
            float weight = odds[cell] = expf(fminf(fmaxf(logit, -30), 30));
            total += weight;
            most = fmaxf(most, weight);
            for (int i = 0; i < BOTH; i++) mean[i] += weight * clipped(lanes[i]);
        }
        hits[example] = (float)(odds[best] >= most);
        for (int cell = 0; cell < count; cell++) odds[cell] /= total;
        losses[example] = -logf(odds[best]);
        add_up(batch, &cells[best], lanes);
        for (int i = 0; i < BOTH; i++) slopes[example][i] = mean[i] / total - clipped(lanes[i]);
    }
}

static inline void add_to(float *restrict sums, const float *restrict terms, int count) {
    for (int i = 0; i < count; i++) sums[i] += terms[i];
}

/* `queries` come multiplied by the policy's weight in the loss. */
void cells_backward(const Batch *batch, const float (*pooled_slopes)[BOTH],
                    const float (*queries)[BOTH], float (*window_slopes)[BOTH],
                    float (*pattern_slopes)[BOTH]) {
    for (int64_t example = 0; example < batch->size; example++) {
        const ExampleCell *cells = cells_of(batch, example);
        int best = batch->best_cells[example];
        for (int index = 0; index < batch->cell_counts[example]; index++) {
            const ExampleCell *cell = &cells[index];
            float excess = best < 0 ? 0 : batch->odds[example][index] - (float)(index == best);
            float lanes[BOTH], slopes[BOTH];
            add_up(batch, cell, lanes);
            for (int i = 0; i < BOTH; i++) {
                float slope = pooled_slopes[example][i] + excess * queries[example][i];
                slopes[i] = ((lanes[i] > 0) & (lanes[i] < CEILING)) ? slope : 0;
            }
            for (int d = 0; d < DIRECTIONS; d++) add_to(window_slopes[cell->rows[d]], slopes, BOTH);
            add_to(pattern_slopes[cell->patterns[0]], slopes, BOTH);
            add_to(pattern_slopes[cell->patterns[1]], slopes + WIDTH, WIDTH);
            add_to(pattern_slopes[cell->patterns[1]] + WIDTH, slopes, WIDTH);
        }
    }
}
