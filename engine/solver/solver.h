/* Forced wins for the side to move, and the opponent's threat of one with its defences. */
#pragma once

#include <stddef.h>

#include "engine/search/task.h"
#include "engine/solver/proof.h"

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

typedef struct {
    Position position; /* an ongoing game */
    SolveMode mode;
    double deadline;
    uint64_t nodes; /* 0 for no limit. In SOLVE_ANY, a search for a move gets as many besides */
    int plies;      /* the longest win to look for; 0 for no limit */
    size_t memory_bytes;
    const Host *host;
    /* Called between steps. May be NULL. */
    void (*on_progress)(void *context, const SolveResult *so_far);
    void *progress_context;

    SolveExtras extras;
    bool ignores_threat;
    /* The evaluation, tuning and network to use; NULL for the built-in ones. In SOLVE_ANY its
     * table, if it has one, is for a search that takes turns with the solver. */
    const SearchTask *search;
} SolveTask;

static inline bool solve_found_shortest(const SolveResult *result) {
    return result->own.result == SOLVED_WIN && result->ruled_out >= result->own.plies - 2;
}

/* False only when memory is short. */
bool solve_run(const SolveTask *task, SolveResult *result);
