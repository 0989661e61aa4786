/* The solver's main question: whether the side to move wins, and then the extras that were asked
 * for. Private to engine/. */
#pragma once

#include "engine/solver/attempt.h"
#include "engine/solver/solver.h"

typedef struct {
    Proof proof;
    int ruled_out;
} FirstMove;

typedef struct {
    Prover *prover;
    SolveResult *result;
    SolveExtras extras;
    int left;
    bool is_open;        /* whether there is a win within `left` */
    bool may_be_endless; /* there is none, and it is open whether there is a longer one */
    bool needs_tree;
    uint64_t tree_nodes;
    int move_count;
    FirstMove moves[MAX_CELLS]; /* with `all`: those that are not refuted */
    ProofTree new_tree;
} OwnWin;

void own_win_start(OwnWin *own, Prover *prover, const SolveTask *task, SolveResult *result);

/* Works on whatever is open, for about so many nodes. */
void own_win_advance(OwnWin *own, uint64_t nodes);

/* Takes in what a search has proven of the position. */
void own_win_adopt(OwnWin *own, int mate, const Point *line, int length);

bool own_win_is_done(const OwnWin *own);
