/* Runs the network beside a board. It catches up only when asked, and then
 * works out just the cells on the lines of the moves made since.
 *
 * Cells' lanes are kept in a stack of slots, so going back only points cells at their old slots. */
#pragma once

#include "engine/eval/kernels.h"
#include "engine/eval/score.h"

enum { MAX_SLOTS = 1 + MAX_CELLS * (1 + MAX_CHANGES_PER_MOVE) };

/* A position that was evaluated on the way to the current one. */
typedef struct {
    _Alignas(32) uint16_t sums[2][WIDTH]; /* of all cells' lanes */
    int16_t hidden[WIDTH];
    uint64_t hash;
    int ply, end_slot;
    Score score;
} Frame;

typedef struct {
    const Network *network;
    const Kernels *kernels;
    Frame *top;
    uint16_t slot_of[POINT_COUNT];
    Frame frames[MAX_HISTORY + 1];
    CellInput inputs[MAX_SLOTS];
    Lanes lanes[MAX_SLOTS]; /* the first is all zero */
} Inference;

/* The board has no moves to undo. */
void inference_reset(Inference *inference, const Board *board, const Network *network,
                     const Kernels *kernels);
Score inference_score(Inference *inference, const Board *board);

/* Adds the policy to the keys of a move list. */
void inference_add_merits(Inference *inference, const Board *board, int32_t *keys, int count);
