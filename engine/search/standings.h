/* The best ranking of the root's moves that any thread of a search has reached. */
#pragma once

#include <pthread.h>

#include "engine/search/root.h"

typedef struct {
    pthread_mutex_t mutex;
    _Atomic int depth; /* of the deepest whole iteration; may be read without the mutex */
    bool is_set, lead_is_deeper;
    RootMove moves[MAX_CELLS];
} Standings;

void standings_init(Standings *standings);
void standings_destroy(Standings *standings);

/* Leaves both with the better of their two rankings, and the greater of their depths. */
void standings_exchange(Standings *standings, Root *root);
