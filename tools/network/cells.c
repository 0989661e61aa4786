/* The per-cell part of the network, forward and backward, for batch.py. PyTorch would hold several
 * floats for every lane of every cell; these loops hold one byte. The forward pass reads the
 * rounded tables, so it sees the lanes that the engine will. */
#include <string.h>

#include "tools/network/examples.h"

enum { BOTH = 2 * VIEW_LANES, MIX_PARTS = RINGS + 2, BIAS_PART = RINGS + 1 };
#define LANE_UNIT (1.0F / 64)
#define MIX_UNIT (1.0F / 32)
#define LEAST_SLOPE 1e-4F /* of a move's logit, below which it is not worth passing back */

typedef struct {
    int64_t size;
    const Example *examples;
    const ExampleCell *cells;
    const int8_t (*windows)[BOTH], (*patterns)[BOTH], (*mixer)[BOTH];
    const int16_t *merits;
    /* By cell, from one step to the next: the lanes, and the slopes of the loss by each query's
     * logit. */
    int8_t (*lanes)[BOTH];
    float (*logit_slopes)[QUERY_KINDS];
} Batch;

typedef struct {
    float (*windows)[BOTH], (*patterns)[BOTH], (*mixer)[BOTH], *merits;
} Slopes;

static inline int16_t limited(int value, int16_t low) {
    int16_t floored = (int16_t)((int16_t)value < low ? low : (int16_t)value);
    return (int16_t)(floored > INT8_MAX ? INT8_MAX : floored);
}

/* The opponent's pattern has its views the other way round. */
static inline void find_lanes(const Batch *batch, const ExampleCell *cell, int8_t *restrict lanes) {
    const int8_t *a = batch->windows[cell->rows[0]], *b = batch->windows[cell->rows[1]];
    const int8_t *c = batch->windows[cell->rows[2]], *d = batch->windows[cell->rows[3]];
    const int8_t *own = batch->patterns[cell->patterns[0]],
                 *enemy = batch->patterns[cell->patterns[1]];
    for (int view = 0; view < BOTH; view += VIEW_LANES)
        for (int i = view; i < view + VIEW_LANES; i++)
            lanes[i] = (int8_t)limited(limited(a[i] + b[i] + c[i] + d[i], INT8_MIN) + own[i] +
                                           enemy[i + VIEW_LANES - 2 * view],
                                       0);
}

void cells_pool(const Batch *batch, float (*pooled)[BOTH]) {
    for (int64_t index = 0; index < batch->size; index++) {
        const Example *example = &batch->examples[index];
        uint16_t sums[BOTH] = {0};
        for (int cell = example->first_cell; cell < example->first_cell + example->cell_count;
             cell++) {
            const int8_t *lanes = batch->lanes[cell];
            find_lanes(batch, &batch->cells[cell], batch->lanes[cell]);
            for (int i = 0; i < BOTH; i++) sums[i] = (uint16_t)(sums[i] + lanes[i]);
        }
        for (int i = 0; i < BOTH; i++) pooled[index][i] = (float)(sums[i] & ~1) * LANE_UNIT;
    }
}

/* One example's part of the batch. */
typedef struct {
    int count, best;
    const ExampleCell *cells;
    int8_t (*lanes)[BOTH];
    float (*logit_slopes)[QUERY_KINDS];
    int16_t cell_at[POINT_COUNT]; /* -1 where there is none; only if there is a move to learn */
} Scene;

static void open_scene(const Batch *batch, int64_t index, Scene *scene) {
    const Example *example = &batch->examples[index];
    scene->count = example->cell_count;
    scene->best = example->best_cell;
    scene->cells = &batch->cells[example->first_cell];
    scene->lanes = &batch->lanes[example->first_cell];
    scene->logit_slopes = &batch->logit_slopes[example->first_cell];
    if (scene->best < 0) return;
    memset(scene->cell_at, 0xff, sizeof scene->cell_at);
    for (int cell = 0; cell < scene->count; cell++)
        scene->cell_at[scene->cells[cell].point] = (int16_t)cell;
}

static inline int neighbour_of(const Scene *scene, int cell, int ring, int place) {
    return scene->cell_at[scene->cells[cell].point + ring_offset(ring, place)];
}

/* `inputs` gets what each part of the mixer is multiplied by. */
static inline void mix(const Batch *batch, const Scene *scene, int cell,
                       float inputs[restrict MIX_PARTS][BOTH], float *restrict mixed) {
    for (int ring = 0; ring < RINGS; ring++) {
        int16_t sums[BOTH] = {0};
        for (int place = 0; place < RING_CELLS; place++) {
            int neighbour = neighbour_of(scene, cell, ring, place);
            if (neighbour < 0) continue;
            for (int i = 0; i < BOTH; i++)
                sums[i] = (int16_t)(sums[i] + scene->lanes[neighbour][i]);
        }
        for (int i = 0; i < BOTH; i++) inputs[1 + ring][i] = fminf(sums[i], UINT8_MAX) * LANE_UNIT;
    }
    for (int i = 0; i < BOTH; i++) {
        inputs[0][i] = (float)scene->lanes[cell][i] * LANE_UNIT;
        inputs[BIAS_PART][i] = 1;
        float sum = 0;
        for (int part = 0; part < MIX_PARTS; part++)
            sum += inputs[part][i] * (float)batch->mixer[part][i];
        mixed[i] = fmaxf(sum * MIX_UNIT, 0);
    }
}

static inline float dot(const float *a, const float *b) {
    float sum = 0;
    for (int i = 0; i < BOTH; i++) sum += a[i] * b[i];
    return sum;
}

static inline void add_times(float *restrict sums, const float *restrict terms, float factor,
                             int count) {
    for (int i = 0; i < count; i++) sums[i] += factor * terms[i];
}

static inline void widen(const int8_t *restrict lanes, float *restrict wide) {
    for (int i = 0; i < BOTH; i++) wide[i] = (float)lanes[i] * LANE_UNIT;
}

typedef struct {
    float loss, hit;
} Mark;

/* The cross-entropy of the best of some logits, and its slope by each. */
static Mark mark(const float *restrict logits, int count, int best, float *restrict slopes) {
    float most = logits[best], total = 0;
    for (int i = 0; i < count; i++) most = fmaxf(most, logits[i]);
    for (int i = 0; i < count; i++) total += slopes[i] = expf(fmaxf(logits[i] - most, -30));
    for (int i = 0; i < count; i++) slopes[i] /= total;
    slopes[best] -= 1;
    return (Mark){logf(total) + most - logits[best], (float)(logits[best] >= most)};
}

static void rank(const Batch *batch, const Scene *scene, const float queries[QUERY_KINDS][BOTH],
                 Mark marks[QUERY_KINDS], float query_slopes[QUERY_KINDS][BOTH]) {
    float logits[MAX_CELLS], slopes[QUERY_KINDS][MAX_CELLS], mixed[MAX_CELLS][BOTH], lanes[BOTH],
        inputs[MIX_PARTS][BOTH], most = -1e9F;
    bool is_mixed[MAX_CELLS];
    int choices[MAX_CELLS], count = 0, best = 0;
    for (int cell = 0; cell < scene->count; cell++) {
        const uint16_t *terms = scene->cells[cell].terms;
        if (terms[0] == NOT_A_CHOICE) continue;
        int merit = 0;
        for (int term = 0; term < MERIT_TERMS; term++) merit += batch->merits[terms[term]];
        widen(scene->lanes[cell], lanes);
        logits[count] = (float)merit / MERIT_PER_LOGIT + dot(lanes, queries[QUERY_OWN_LANES]);
        most = fmaxf(most, logits[count]);
        if (cell == scene->best) best = count;
        choices[count++] = cell;
    }
    if (!count) return;
    marks[QUERY_OWN_LANES] = mark(logits, count, best, slopes[QUERY_OWN_LANES]);
    for (int i = 0; i < count; i++) {
        is_mixed[i] = logits[i] >= most - (float)MIX_GAP / MERIT_PER_LOGIT;
        if (!is_mixed[i]) continue;
        mix(batch, scene, choices[i], inputs, mixed[i]);
        logits[i] += dot(mixed[i], queries[QUERY_MIXED_LANES]);
    }
    marks[QUERY_MIXED_LANES] = mark(logits, count, best, slopes[QUERY_MIXED_LANES]);
    for (int i = 0; i < count; i++) {
        float *kept = scene->logit_slopes[choices[i]];
        kept[QUERY_OWN_LANES] = slopes[QUERY_OWN_LANES][i] + slopes[QUERY_MIXED_LANES][i];
        kept[QUERY_MIXED_LANES] = is_mixed[i] ? slopes[QUERY_MIXED_LANES][i] : 0;
        widen(scene->lanes[choices[i]], lanes);
        add_times(query_slopes[QUERY_OWN_LANES], lanes, kept[QUERY_OWN_LANES], BOTH);
        if (is_mixed[i])
            add_times(query_slopes[QUERY_MIXED_LANES], mixed[i], kept[QUERY_MIXED_LANES], BOTH);
    }
}

/* Marks each example's policy without and with the neighbours, and adds the slopes of the sum of
 * the two losses by the queries. Both are left alone where there is no move to learn. */
void cells_rank(const Batch *batch, const float (*queries)[QUERY_KINDS][BOTH],
                Mark (*marks)[QUERY_KINDS], float (*query_slopes)[QUERY_KINDS][BOTH]) {
    for (int64_t index = 0; index < batch->size; index++) {
        Scene scene;
        open_scene(batch, index, &scene);
        if (scene.best >= 0) rank(batch, &scene, queries[index], marks[index], query_slopes[index]);
    }
}

static void mix_backward(const Batch *batch, const Scene *scene, int cell, const float *query,
                         float slope, float (*lane_slopes)[BOTH], const Slopes *out) {
    float inputs[MIX_PARTS][BOTH], mixed[BOTH], by_sum[BOTH], by_input[BOTH];
    mix(batch, scene, cell, inputs, mixed);
    for (int i = 0; i < BOTH; i++) by_sum[i] = mixed[i] > 0 ? slope * query[i] : 0;
    for (int part = 0; part < MIX_PARTS; part++) {
        float *restrict weights = out->mixer[part];
        for (int i = 0; i < BOTH; i++) {
            weights[i] += by_sum[i] * inputs[part][i];
            by_input[i] = inputs[part][i] < UINT8_MAX * LANE_UNIT
                              ? by_sum[i] * (float)batch->mixer[part][i] * MIX_UNIT
                              : 0;
        }
        if (part == 0) add_times(lane_slopes[cell], by_input, 1, BOTH);
        for (int place = 0; part >= 1 && part <= RINGS && place < RING_CELLS; place++) {
            int neighbour = neighbour_of(scene, cell, part - 1, place);
            if (neighbour >= 0) add_times(lane_slopes[neighbour], by_input, 1, BOTH);
        }
    }
}

static void rank_backward(const Batch *batch, const Scene *scene,
                          const float queries[QUERY_KINDS][BOTH], float weight,
                          float (*lane_slopes)[BOTH], const Slopes *out) {
    for (int cell = 0; cell < scene->count; cell++) {
        const uint16_t *terms = scene->cells[cell].terms;
        const float *slopes = scene->logit_slopes[cell];
        if (terms[0] == NOT_A_CHOICE) continue;
        for (int term = 0; term < MERIT_TERMS; term++)
            out->merits[terms[term]] += weight * slopes[QUERY_OWN_LANES];
        add_times(lane_slopes[cell], queries[QUERY_OWN_LANES], weight * slopes[QUERY_OWN_LANES],
                  BOTH);
        if (fabsf(slopes[QUERY_MIXED_LANES]) > LEAST_SLOPE)
            mix_backward(batch, scene, cell, queries[QUERY_MIXED_LANES],
                         weight * slopes[QUERY_MIXED_LANES], lane_slopes, out);
    }
}

static inline void lanes_backward(const ExampleCell *cell, const int8_t *restrict lanes,
                                  float *restrict slopes, const Slopes *out) {
    for (int i = 0; i < BOTH; i++)
        slopes[i] = ((lanes[i] > 0) & (lanes[i] < INT8_MAX)) ? slopes[i] : 0;
    for (int d = 0; d < DIRECTIONS; d++) add_times(out->windows[cell->rows[d]], slopes, 1, BOTH);
    add_times(out->patterns[cell->patterns[0]], slopes, 1, BOTH);
    add_times(out->patterns[cell->patterns[1]], slopes + VIEW_LANES, 1, VIEW_LANES);
    add_times(out->patterns[cell->patterns[1]] + VIEW_LANES, slopes, 1, VIEW_LANES);
}

void cells_backward(const Batch *batch, const float (*pooled_slopes)[BOTH],
                    const float (*queries)[QUERY_KINDS][BOTH], float policy_weight,
                    const Slopes *out) {
    for (int64_t index = 0; index < batch->size; index++) {
        Scene scene;
        _Alignas(64) float lane_slopes[MAX_CELLS][BOTH];
        open_scene(batch, index, &scene);
        for (int cell = 0; cell < scene.count; cell++)
            memcpy(lane_slopes[cell], pooled_slopes[index], sizeof *lane_slopes);
        if (scene.best >= 0)
            rank_backward(batch, &scene, queries[index], policy_weight, lane_slopes, out);
        for (int cell = 0; cell < scene.count; cell++)
            lanes_backward(&scene.cells[cell], scene.lanes[cell], lane_slopes[cell], out);
    }
}
