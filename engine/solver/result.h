/* What the solver can be asked, and what it gives back. */
#pragma once

#include "engine/board/point_set.h"
#include "engine/tactics/host.h"

typedef enum {
    SOLVE_FOURS,
    SOLVE_FOURS_AND_THREES,
    SOLVE_ANY, /* quiet moves too */
} SolveMode;

typedef enum {
    SOLVED_UNKNOWN, /* a limit came first */
    SOLVED_WIN,
    SOLVED_NONE, /* searched out */
} Solved;

/* As a number of plies within which to win. */
enum { ANY_LENGTH = INT16_MAX };

static inline int plies_after_a_move(int plies) { return plies - (plies != ANY_LENGTH); }

typedef struct {
    Solved result;
    int plies;  /* a win takes at most so many */
    Point move; /* the attacker's first */
} Proof;

/* The attacker's move in a proof, and its answer to each reply. Links are indices into the tree's
 * nodes, where 0 is none. */
typedef struct {
    int16_t reply; /* that this node answers, if it is in a list */
    int16_t move, plies;
    int16_t first_answer, next_answer;
    int16_t otherwise; /* answers every reply that is not listed */
    bool is_cut;       /* the move wins, but its replies are left out */
} ProofNode;

enum { MAX_PROOF_NODES = 4000 };

typedef struct {
    int count;                        /* 0 if there is no tree */
    ProofNode nodes[MAX_PROOF_NODES]; /* the root is the first */
} ProofTree;

static inline bool proof_tree_is_cut(const ProofTree *tree) {
    for (int i = 0; i < tree->count; i++)
        if (tree->nodes[i].is_cut) return true;
    return false;
}

typedef struct {
    Solved result;
    int plies; /* a win takes at most so many */
    int length;
    Point line[MAX_CELLS + 2];
} Solution;

typedef struct {
    int count;
    Proof moves[MAX_CELLS]; /* the quickest first */
    bool is_complete;       /* every other move was refuted */
} WinningMoves;

typedef struct {
    Solution own;
    Solution threat; /* as if the side to move passed */
    /* If the threat is a win: the moves after which there is none, and those left unsettled. */
    PointSet defences, undecided;
    uint64_t nodes;
    double cpu_ms;
    StopReason stopped_by; /* STOP_NONE if everything was settled */

    int ruled_out; /* the side to move has no win within so many plies; ANY_LENGTH if it has none */
    WinningMoves winning_moves; /* this and the next are filled only on request */
    ProofTree tree;
} SolveResult;

/* What to find out once there is a win. */
typedef struct {
    bool shortest; /* go on until no shorter win exists, for each winning move if all are wanted */
    bool all;      /* every first move that wins */
    bool tree;
    /* As `all`, but only among the wins that are as short as the best, and no further than two. */
    bool asks_if_unique;
} SolveExtras;

static inline bool solve_found_shortest(const SolveResult *result) {
    return result->own.result == SOLVED_WIN && result->ruled_out >= result->own.plies - 2;
}
