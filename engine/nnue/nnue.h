/* Runs the network (NNUE: it is updated move by move) beside a board. It catches up only when
 * asked, and then works out just the cells on the lines of the moves made since.
 *
 * Cells' features are kept in a stack of slots, so going back only points cells at their old slots.
 */
#pragma once

#include "engine/nnue/kernels.h"
#include "engine/nnue/score.h"

enum { MAX_SLOTS = 1 + MAX_CELLS * (2 + MAX_CHANGES_PER_MOVE) };

enum { MOST_UNCERTAINTY = 31 };

/* How likely a search is to end far above the score, and far below it. Each is 0 for an ordinary
 * position, negative for a steadier one, and within MOST_UNCERTAINTY. */
typedef struct {
    int rise, fall;
} Uncertainty;

typedef struct {
    Score score;
    Uncertainty uncertainty;
} Evaluation;

/* The accumulator of a position that was evaluated on the way to the current one. */
typedef struct {
    _Alignas(32) uint16_t sums[2][VIEW_FEATURES]; /* of all cells' features */
    int16_t hidden[WIDTH];
    uint64_t hash;
    int ply, end_slot;
    int32_t value, rise, fall; /* the first stage's logits */
} Accumulator;

typedef struct {
    const Network *network;
    const Kernels *kernels;
    Accumulator *top;
    uint16_t slot_of[POINT_COUNT];
    Accumulator accumulators[MAX_HISTORY + 1];
    uint64_t rows[MAX_SLOTS];
    SlotOwner owners[MAX_SLOTS];
    Features features[MAX_SLOTS]; /* the first is all zero */
} Nnue;

/* The board has no moves to undo. */
void nnue_reset(Nnue *nnue, const Board *board, const Network *network, const Kernels *kernels);
Score nnue_score(Nnue *nnue, const Board *board);

/* The first stage gives nnue_score(). The second also follows the lines through the points
 * where either side can make a threat, which is more accurate and takes about twice as long. */
Evaluation nnue_evaluate(Nnue *nnue, const Board *board, Head head);

/* Of the games that the score leaves room to be drawn, the share that is. With an expected score of
 * p, that room is twice the smaller of p and 1 - p, so a win, a draw and a loss always add up. */
double nnue_draw_share(Nnue *nnue, const Board *board);

/* Adds the features' part of the policy to the keys of a move list, which hold the network's
 * PolicyTerms. A look at the best moves' neighbours gives a better order, but takes longer. */
void nnue_add_policy(Nnue *nnue, const Board *board, bool with_neighbours, int32_t *keys,
                     int count);
