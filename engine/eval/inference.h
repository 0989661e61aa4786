/* Runs the network beside a board. It catches up only when asked, and then
 * works out just the cells on the lines of the moves made since.
 *
 * Cells' lanes are kept in a stack of slots, so going back only points cells at their old slots. */
#pragma once

#include "engine/eval/kernels.h"
#include "engine/eval/score.h"

enum { MAX_SLOTS = 1 + MAX_CELLS * (2 + MAX_CHANGES_PER_MOVE) };

enum { MOST_SWING = 31 };

/* How likely a search is to end far above the score, and far below it. Each is 0 for an ordinary
 * position, negative for a steadier one, and within MOST_SWING. */
typedef struct {
    int rise, fall;
} Swing;

typedef struct {
    Score score;
    Swing swing;
} Appraisal;

/* A position that was evaluated on the way to the current one. */
typedef struct {
    _Alignas(32) uint16_t sums[2][VIEW_LANES]; /* of all cells' lanes */
    int16_t hidden[WIDTH];
    uint64_t hash;
    int ply, end_slot;
    int32_t value, rise, fall; /* the quick look's logits */
} Frame;

typedef struct {
    const Network *network;
    const Kernels *kernels;
    Frame *top;
    uint16_t slot_of[POINT_COUNT];
    Frame frames[MAX_HISTORY + 1];
    uint64_t rows[MAX_SLOTS];
    SlotOwner owners[MAX_SLOTS];
    Lanes lanes[MAX_SLOTS]; /* the first is all zero */
} Inference;

/* The board has no moves to undo. */
void inference_reset(Inference *inference, const Board *board, const Network *network,
                     const Kernels *kernels);
Score inference_score(Inference *inference, const Board *board);

/* The quick look gives inference_score(). The close one also follows the lines through the points
 * where either side can make a threat, which is more accurate and takes about twice as long. */
Appraisal inference_appraise(Inference *inference, const Board *board, Look look);

/* Of the games that the score leaves room to be drawn, the share that is. With an expected score of
 * p, that room is twice the smaller of p and 1 - p, so a win, a draw and a loss always add up. */
double inference_draw_share(Inference *inference, const Board *board);

/* Adds the lanes' part of the policy to the keys of a move list, which hold the network's
 * MoveMerits. A look at the best moves' neighbours gives a better order, but takes longer. */
void inference_add_merits(Inference *inference, const Board *board, bool with_neighbours,
                          int32_t *keys, int count);
