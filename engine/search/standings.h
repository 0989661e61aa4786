/* The best ranking of the root's moves that any thread of a search has reached. */
#pragma once

#include <pthread.h>

#include "engine/search/root.h"

typedef struct {
    pthread_mutex_t mutex;
    int depth;         /* of the deepest whole iteration */
    int finished_step; /* the last that any thread has finished */
    /* The same, or past every step while the ranking is proven. It is read without the mutex. */
    _Atomic int step;
    bool is_set, lead_is_deeper;
    RootMove moves[MAX_CELLS];
} Standings;

void standings_init(Standings *standings);
void standings_destroy(Standings *standings);

/* A search's steps are its iterations, each with the try at a proof that may follow it. */
static inline int step_of_iteration(int depth) { return 2 * depth; }
static inline int step_of_proof(int depth) { return 2 * depth + 1; }

/* Leaves both with the better of their two rankings, and the greater of their depths. `step` is one
 * that the root's thread has finished, or 0. */
void standings_exchange(Standings *standings, Root *root, int step);
