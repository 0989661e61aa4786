/* The per-cell part of the network, forward and backward, for batch.py. PyTorch would hold several
 * floats for every lane of every cell; these loops hold one byte. The forward pass reads the
 * rounded tables, so it sees the lanes that the engine will. */
#include "tools/network/mixing.h"

#define LEAST_SLOPE 2e-3F /* of a move's logit, below which it is not worth passing back */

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

/* The sums of all the cells' lanes, and of the hot cells' mixed lanes. */
void cells_pool(const Batch *batch, RowSlopes (*pooled)[LOOKS]) {
    for (int64_t index = 0; index < batch->size; index++) {
        Scene scene;
        open_scene(batch, index, &scene);
        uint16_t sums[BOTH] = {0};
        memset(scene.lanes[0], 0, sizeof(Row));
        for (int cell = 1; cell < scene.count; cell++) {
            find_lanes(batch, &scene.cells[cell], scene.lanes[cell]);
            for (int i = 0; i < BOTH; i++) sums[i] = (uint16_t)(sums[i] + scene.lanes[cell][i]);
        }
        for (int i = 0; i < BOTH; i++)
            pooled[index][LOOK_QUICK][i] = (float)(sums[i] & ~1) * LANE_UNIT;
        memset(pooled[index][LOOK_CLOSE], 0, sizeof(RowSlopes));
        for (int cell = 1; cell < scene.count; cell++) {
            if (!scene.cells[cell].is_hot) continue;
            Site site;
            mix(batch, &scene, cell, MIXER_OF_THREATS, &site);
            add_times(pooled[index][LOOK_CLOSE], site.mixed, 1, BOTH);
        }
    }
}

static inline float dot(const float *a, const float *b) {
    float sum = 0;
    for (int i = 0; i < BOTH; i++) sum += a[i] * b[i];
    return sum;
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
        most = -1e9F;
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
        Site site;
        mix(batch, scene, choices[i], MIXER_OF_MOVES, &site);
        memcpy(mixed[i], site.mixed, sizeof site.mixed);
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
        if (batch->examples[index].best_cell < 0) continue;
        Scene scene;
        open_scene(batch, index, &scene);
        rank(batch, &scene, queries[index], marks[index], query_slopes[index]);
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
            mix_backward(batch, scene, cell, MIXER_OF_MOVES, queries[QUERY_MIXED_LANES],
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

void cells_backward(const Batch *batch, const RowSlopes (*pooled_slopes)[LOOKS],
                    const float (*queries)[QUERY_KINDS][BOTH], float policy_weight,
                    const Slopes *out) {
    for (int64_t index = 0; index < batch->size; index++) {
        Scene scene;
        _Alignas(64) float lane_slopes[MAX_CELLS + 1][BOTH];
        open_scene(batch, index, &scene);
        for (int cell = 0; cell < scene.count; cell++)
            memcpy(lane_slopes[cell], pooled_slopes[index][LOOK_QUICK], sizeof *lane_slopes);
        for (int cell = 1; cell < scene.count; cell++)
            if (scene.cells[cell].is_hot)
                mix_backward(batch, &scene, cell, MIXER_OF_THREATS,
                             pooled_slopes[index][LOOK_CLOSE], 1, lane_slopes, out);
        if (scene.best >= 0)
            rank_backward(batch, &scene, queries[index], policy_weight, lane_slopes, out);
        for (int cell = 1; cell < scene.count; cell++)
            lanes_backward(&scene.cells[cell], scene.lanes[cell], lane_slopes[cell], out);
    }
}
