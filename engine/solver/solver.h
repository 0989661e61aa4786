/* Forced wins for the side to move, and the opponent's threat of one with its defences. The solver
 * works in rounds, so that its caller can run a search between them. */
#pragma once

#include "engine/nnue/nnue.h"
#include "engine/solver/result.h"
#include "engine/tactics/transposition.h"

typedef struct {
    const Network *network;
    const Kernels *kernels;
    const Host *host; /* may be NULL */

    Position position; /* an ongoing game */
    SolveMode mode;
    SolveExtras extras;
    bool ignores_threat;

    double deadline;
    uint64_t nodes; /* 0 for no limit */
    int plies;      /* the longest win to look for; 0 for no limit */
    size_t memory_bytes;

    /* Called between rounds. May be NULL. */
    void (*on_progress)(void *context, const SolveResult *so_far);
    void *progress_context;
} SolveTask;

typedef struct Solver Solver;

/* NULL when memory is short. The task must outlive the solver, which keeps `result` up to date. */
Solver *solver_begin(const SolveTask *task, SolveResult *result);
void solver_play_round(Solver *solver);

/* Whether it is still unknown if the side to move wins, and the work has not been cancelled. */
bool solver_needs_help(const Solver *solver);

/* A search of the same position begins. The solver will take the proofs in its table for granted.
 */
void solver_consult(Solver *solver, TtView searched);

/* Plays rounds until it has used as many nodes as that search. */
void solver_keep_up(Solver *solver, uint64_t searched_nodes);

typedef struct {
    int mate; /* as score_mate() gives it */
    const Point *line;
    int length;
    uint64_t nodes;
    StopReason stopped_by;
} SearchOutcome;

/* That search has ended. */
void solver_adopt(Solver *solver, SearchOutcome outcome);

/* Plays rounds until all is settled or a limit is reached, and frees the solver. */
void solver_finish(Solver *solver);
