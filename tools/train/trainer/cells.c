/* The per-cell part of the network, forward and backward, for batch.py. PyTorch would hold several
 * floats for every feature of every cell; these loops hold one byte. The forward pass reads the
 * rounded tables, so it sees the features that the engine will. */
#include "tools/train/trainer/convolution.h"

#define LEAST_SLOPE 2e-3F /* of a move's logit, below which it is not worth passing back */

static inline int16_t limited(int value, int16_t low) {
    int16_t floored = (int16_t)((int16_t)value < low ? low : (int16_t)value);
    return (int16_t)(floored > INT8_MAX ? INT8_MAX : floored);
}

/* The opponent's pattern has its views the other way round. */
static inline void find_features(const Batch *batch, const ExampleCell *cell,
                                 int8_t *restrict features) {
    const int8_t *a = batch->windows[cell->rows[0]], *b = batch->windows[cell->rows[1]];
    const int8_t *c = batch->windows[cell->rows[2]], *d = batch->windows[cell->rows[3]];
    const int8_t *own = batch->patterns[cell->patterns[0]],
                 *enemy = batch->patterns[cell->patterns[1]];
    for (int view = 0; view < BOTH; view += VIEW_FEATURES)
        for (int i = view; i < view + VIEW_FEATURES; i++)
            features[i] = (int8_t)limited(limited(a[i] + b[i] + c[i] + d[i], INT8_MIN) + own[i] +
                                              enemy[i + VIEW_FEATURES - 2 * view],
                                          0);
}

/* The first stage sums all the cells' features, and the second the hot cells' convolved ones. */
void cells_accumulate(const Batch *batch, RowSlopes (*accumulators)[HEADS]) {
    for (int64_t index = 0; index < batch->size; index++) {
        Scene scene;
        open_scene(batch, index, &scene);
        uint16_t sums[BOTH] = {0};
        memset(scene.features[0], 0, sizeof(Row));
        for (int cell = 1; cell < scene.count; cell++) {
            find_features(batch, &scene.cells[cell], scene.features[cell]);
            for (int i = 0; i < BOTH; i++) sums[i] = (uint16_t)(sums[i] + scene.features[cell][i]);
        }
        for (int i = 0; i < BOTH; i++)
            accumulators[index][HEAD_FIRST_STAGE][i] = (float)(sums[i] & ~1) * FEATURE_UNIT;
        memset(accumulators[index][HEAD_SECOND_STAGE], 0, sizeof(RowSlopes));
        for (int cell = 1; cell < scene.count; cell++) {
            if (!scene.cells[cell].is_hot) continue;
            Site site;
            convolve(batch, &scene, cell, CONVOLUTION_OF_THREATS, &site);
            add_times(accumulators[index][HEAD_SECOND_STAGE], site.convolved, 1, BOTH);
        }
    }
}

static inline float dot(const float *a, const float *b) {
    float sum = 0;
    for (int i = 0; i < BOTH; i++) sum += a[i] * b[i];
    return sum;
}

static inline void widen(const int8_t *restrict features, float *restrict wide) {
    for (int i = 0; i < BOTH; i++) wide[i] = (float)features[i] * FEATURE_UNIT;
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
    float logits[MAX_CELLS], slopes[QUERY_KINDS][MAX_CELLS], convolved[MAX_CELLS][BOTH],
        features[BOTH], most = -1e9F;
    bool is_convolved[MAX_CELLS];
    int choices[MAX_CELLS], count = 0, best = 0;
    for (int cell = 0; cell < scene->count; cell++) {
        const uint16_t *terms = scene->cells[cell].terms;
        if (terms[0] == NOT_A_CHOICE) continue;
        int policy = 0;
        for (int term = 0; term < POLICY_TERMS; term++) policy += batch->policy_terms[terms[term]];
        widen(scene->features[cell], features);
        logits[count] =
            (float)policy / POLICY_PER_LOGIT + dot(features, queries[QUERY_OWN_FEATURES]);
        most = fmaxf(most, logits[count]);
        if (cell == scene->best) best = count;
        choices[count++] = cell;
    }
    if (!count) return;
    marks[QUERY_OWN_FEATURES] = mark(logits, count, best, slopes[QUERY_OWN_FEATURES]);
    for (int i = 0; i < count; i++) {
        is_convolved[i] = logits[i] >= most - (float)CONV_GAP / POLICY_PER_LOGIT;
        if (!is_convolved[i]) continue;
        Site site;
        convolve(batch, scene, choices[i], CONVOLUTION_OF_MOVES, &site);
        memcpy(convolved[i], site.convolved, sizeof site.convolved);
        logits[i] += dot(convolved[i], queries[QUERY_CONVOLVED_FEATURES]);
    }
    marks[QUERY_CONVOLVED_FEATURES] = mark(logits, count, best, slopes[QUERY_CONVOLVED_FEATURES]);
    for (int i = 0; i < count; i++) {
        float *kept = scene->logit_slopes[choices[i]];
        kept[QUERY_OWN_FEATURES] =
            slopes[QUERY_OWN_FEATURES][i] + slopes[QUERY_CONVOLVED_FEATURES][i];
        kept[QUERY_CONVOLVED_FEATURES] = is_convolved[i] ? slopes[QUERY_CONVOLVED_FEATURES][i] : 0;
        widen(scene->features[choices[i]], features);
        add_times(query_slopes[QUERY_OWN_FEATURES], features, kept[QUERY_OWN_FEATURES], BOTH);
        if (is_convolved[i])
            add_times(query_slopes[QUERY_CONVOLVED_FEATURES], convolved[i],
                      kept[QUERY_CONVOLVED_FEATURES], BOTH);
    }
}

/* Marks each example's policy without and with the convolution, and adds the slopes of the sum of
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
                          float (*feature_slopes)[BOTH], const Slopes *out) {
    for (int cell = 0; cell < scene->count; cell++) {
        const uint16_t *terms = scene->cells[cell].terms;
        const float *slopes = scene->logit_slopes[cell];
        if (terms[0] == NOT_A_CHOICE) continue;
        for (int term = 0; term < POLICY_TERMS; term++)
            out->policy_terms[terms[term]] += weight * slopes[QUERY_OWN_FEATURES];
        add_times(feature_slopes[cell], queries[QUERY_OWN_FEATURES],
                  weight * slopes[QUERY_OWN_FEATURES], BOTH);
        if (fabsf(slopes[QUERY_CONVOLVED_FEATURES]) > LEAST_SLOPE)
            convolve_backward(batch, scene, cell, CONVOLUTION_OF_MOVES,
                              queries[QUERY_CONVOLVED_FEATURES],
                              weight * slopes[QUERY_CONVOLVED_FEATURES], feature_slopes, out);
    }
}

static inline void features_backward(const ExampleCell *cell, const int8_t *restrict features,
                                     float *restrict slopes, const Slopes *out) {
    for (int i = 0; i < BOTH; i++)
        slopes[i] = ((features[i] > 0) & (features[i] < INT8_MAX)) ? slopes[i] : 0;
    for (int d = 0; d < DIRECTIONS; d++) add_times(out->windows[cell->rows[d]], slopes, 1, BOTH);
    add_times(out->patterns[cell->patterns[0]], slopes, 1, BOTH);
    add_times(out->patterns[cell->patterns[1]], slopes + VIEW_FEATURES, 1, VIEW_FEATURES);
    add_times(out->patterns[cell->patterns[1]] + VIEW_FEATURES, slopes, 1, VIEW_FEATURES);
}

void cells_backward(const Batch *batch, const RowSlopes (*accumulator_slopes)[HEADS],
                    const float (*queries)[QUERY_KINDS][BOTH], float policy_weight,
                    const Slopes *out) {
    for (int64_t index = 0; index < batch->size; index++) {
        Scene scene;
        _Alignas(64) float feature_slopes[MAX_CELLS + 1][BOTH];
        open_scene(batch, index, &scene);
        for (int cell = 0; cell < scene.count; cell++)
            memcpy(feature_slopes[cell], accumulator_slopes[index][HEAD_FIRST_STAGE],
                   sizeof *feature_slopes);
        for (int cell = 1; cell < scene.count; cell++)
            if (scene.cells[cell].is_hot)
                convolve_backward(batch, &scene, cell, CONVOLUTION_OF_THREATS,
                                  accumulator_slopes[index][HEAD_SECOND_STAGE], 1, feature_slopes,
                                  out);
        if (scene.best >= 0)
            rank_backward(batch, &scene, queries[index], policy_weight, feature_slopes, out);
        for (int cell = 1; cell < scene.count; cell++)
            features_backward(&scene.cells[cell], scene.features[cell], feature_slopes[cell], out);
    }
}
