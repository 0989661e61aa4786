/* The network's inner loops. Every path gives the same bits. */
#pragma once

#include "engine/eval/network.h"

/* A cell whose lanes are to be worked out again. */
typedef struct {
    uint16_t rows[DIRECTIONS];
    uint16_t patterns[2]; /* Black's and White's */
    uint16_t point;
    uint16_t replaces; /* the slot of its lanes until now */
} CellInput;

typedef struct {
    const Lanes *windows;
    const Lanes *patterns[2]; /* Black's table and White's */
    const CellInput *inputs;  /* by slot */
    Lanes *lanes;             /* by slot */
    int first_slot, end_slot;
} CellBatch;

typedef struct {
    int shift, low, high;
} Scaling;

typedef struct {
    const char *name;
    /* Fills the batch's slots, and moves the sums from the lanes that they replace to theirs. */
    void (*update_cells)(const CellBatch *batch, uint16_t sums[2][VIEW_LANES]);
    /* WIDTH outputs from twice `pairs` inputs. */
    void (*layer)(const int16_t *inputs, int pairs, const WeightPair *weights, const int32_t *bias,
                  Scaling scaling, int16_t *outputs);
    /* Each key is a merit times POINT_COUNT plus a point. The merit gains the product of the query
     * and that point's lanes. */
    void (*add_merits)(const Lanes *query, const Lanes *lanes, const uint16_t *slot_of,
                       int32_t *keys, int count);
    /* The same with the lanes mixed with their neighbours', for the keys that are within MIX_GAP of
     * the best. The mixer's views are Black's and White's, or the reverse if `swap` is 1. */
    void (*add_mixed_merits)(const Lanes *query, const Mixer *mixer, int swap, const Lanes *lanes,
                             const uint16_t *slot_of, int32_t *keys, int count);
    /* The largest key below `limit`; there is one. */
    int32_t (*best_below)(const int32_t *keys, int count, int32_t limit);
} Kernels;

/* Each path compiles this for its own vectors. Keys above the limit wrap round to huge distances.
 */
static inline int32_t plain_best_below(const int32_t *keys, int count, int32_t limit) {
    uint32_t top = (uint32_t)limit - 1, least = UINT32_MAX;
    for (int i = 0; i < count; i++) {
        uint32_t distance = top - (uint32_t)keys[i];
        least = distance < least ? distance : least;
    }
    return (int32_t)(top - least);
}

/* The least key that add_mixed_merits() changes. */
static inline int32_t least_mixed_key(const int32_t *keys, int count) {
    int32_t best = INT32_MIN / 2;
    for (int i = 0; i < count; i++) best = max_int(best, keys[i]);
    return (best & ~(POINT_COUNT - 1)) - MIX_GAP * POINT_COUNT;
}

extern const Kernels portable_kernels, avx2_kernels;

/* The paths that this processor can run, fastest first. NULL past the last. */
const Kernels *kernels_available(int index);

static inline const Kernels *fastest_kernels(void) { return kernels_available(0); }
