/* Forced wins for the side to move, and the opponent's threat of one with its defences. */
#pragma once

#include <stddef.h>

#include "engine/board/position.h"
#include "engine/search/meter.h"

typedef enum { SOLVE_FOURS, SOLVE_FOURS_AND_THREES } SolveMode;

typedef enum {
    SOLVED_UNKNOWN, /* a limit came first */
    SOLVED_WIN,
    SOLVED_NONE, /* searched out */
} Solved;

typedef struct {
    Solved result;
    int plies; /* a win takes at most so many */
    int length;
    Point line[MAX_CELLS + 2];
} Solution;

typedef struct {
    Solution own;
    Solution threat; /* as if the side to move passed */
    /* If the threat is a win: the moves after which there is none, and those left unsettled. */
    PointSet defences, undecided;
    uint64_t nodes;
    double cpu_ms;
    StopReason stopped_by; /* STOP_NONE if everything was settled */
} SolveResult;

typedef struct {
    Position position; /* an ongoing game */
    SolveMode mode;
    double deadline;
    uint64_t nodes; /* 0 for no limit */
    int plies;      /* a longer win is left unknown; 0 for no limit */
    size_t memory_bytes;
    const Host *host;
    /* Called between steps. May be NULL. */
    void (*on_progress)(void *context, const SolveResult *so_far);
    void *progress_context;
} SolveTask;

/* False only when memory is short. */
bool solve_run(const SolveTask *task, SolveResult *result);
