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
    void (*update_cells)(const CellBatch *batch, uint16_t sums[2][WIDTH]);
    /* WIDTH outputs from twice `pairs` inputs. */
    void (*layer)(const int16_t *inputs, int pairs, const WeightPair *weights, const int32_t *bias,
                  Scaling scaling, int16_t *outputs);
    /* Each key is a merit times POINT_COUNT plus a point. The merit gains the product of the query
     * and that point's lanes. */
    void (*add_merits)(const Lanes *query, const Lanes *lanes, const uint16_t *slot_of,
                       int32_t *keys, int count);
} Kernels;

extern const Kernels portable_kernels;

/* The fastest path that this processor can run. */
const Kernels *fastest_kernels(void);
