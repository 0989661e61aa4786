/* The network's inner loops. Every path gives the same bits. */
#pragma once

#include "engine/nnue/network.h"

/* What a cell's features are worked out from. Each change on the board gives the cell a new slot.
 */
typedef struct {
    uint16_t rows[DIRECTIONS];
    uint16_t patterns[2]; /* Black's and White's */
    uint16_t replaces;    /* the slot of its features until now */
} CellInput;

typedef struct {
    uint16_t point, replaces;
} SlotOwner;

typedef struct {
    const Features *windows;
    const Features *patterns[2];    /* Black's table and White's */
    const CellChange *change, *end; /* still to be taken */
    int slot;                       /* the next free one */
    uint16_t *slot_of;              /* by point */
    uint64_t *rows;                 /* by slot; 16 bits for each direction */
    SlotOwner *owners;              /* by slot */
    Features *features;             /* by slot */
} CellBatch;

/* Gives the next change's point the next slot. Its features are for the caller to fill. */
static inline CellInput batch_take(CellBatch *batch) {
    const CellChange change = *batch->change++;
    Point point = change_point(&change);
    uint16_t last = batch->slot_of[point];
    int direction = change_direction(&change), shift = 16 * direction;
    /* A stone gets the inputs of a dead point far from any stone, whose features are zero. */
    uint64_t kept = change_window(&change) ? ~(UINT64_C(0xffff) << shift) : 0;
    uint64_t row = (uint64_t)line_row(change_window(&change), direction);
    uint64_t rows = (batch->rows[last] & kept) | row << shift;
    batch->rows[batch->slot] = rows;
    batch->owners[batch->slot] = (SlotOwner){(uint16_t)point, last};
    batch->slot_of[point] = (uint16_t)batch->slot++;
    return (CellInput){
        {(uint16_t)rows, (uint16_t)(rows >> 16), (uint16_t)(rows >> 32), (uint16_t)(rows >> 48)},
        {(uint16_t)summary_pattern(half_of(change.summary_after, BLACK)),
         (uint16_t)summary_pattern(half_of(change.summary_after, WHITE))},
        last,
    };
}

typedef struct {
    int shift, low, high;
} Scaling;

/* A convolution and a position. */
typedef struct {
    const LineConvolution *convolution;
    const Cell *cells;
    const Features *features;
    const uint16_t *slot_of;
    Colour to_play;
} ConvolutionInput;

typedef struct {
    const char *name;
    /* Takes the batch's changes, and moves the sums from the cells' old features to their new ones.
     */
    void (*update_cells)(const CellBatch *batch, uint16_t sums[2][VIEW_FEATURES]);
    /* WIDTH outputs from twice `pairs` inputs. */
    void (*layer)(const int16_t *inputs, int pairs, const WeightPair *weights, const int32_t *bias,
                  Scaling scaling, int16_t *outputs);
    /* Each key is a move's policy times POINT_COUNT plus a point. The policy gains the product of
     * the query and that point's features. */
    void (*add_policy)(const Features *query, const Features *features, const uint16_t *slot_of,
                       int32_t *keys, int count);
    /* The same with the convolved features, for some of the keys. */
    void (*add_convolved_policy)(const Features *query, const ConvolutionInput *context,
                                 int32_t *const *keys, int count);
    /* The sums of the points' convolved features, in Black's view and White's. */
    void (*pool_convolved)(const ConvolutionInput *context, const uint16_t *points, int count,
                           uint16_t sums[2][VIEW_FEATURES]);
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

extern const Kernels portable_kernels, avx2_kernels, avx512_kernels, neon_kernels;

/* The paths that this processor can run, fastest first. NULL past the last. */
const Kernels *kernels_available(int index);

static inline const Kernels *fastest_kernels(void) { return kernels_available(0); }
