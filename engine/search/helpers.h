/* Lazy SMP: extra threads search the same root, and help only through the shared hash table.
 * Each has its own Root. They share the table, `done` and `nodes`, none of which needs a lock. */
#pragma once

#include <pthread.h>

#include "engine/search/search.h"

typedef struct Helpers Helpers;

typedef struct {
    Helpers *team;
    pthread_t thread;
    int index;
    uint64_t nodes_reported;
    const Meter *meter;
    double cpu_ms;
} Helper;

struct Helpers {
    const SearchTask *task;
    atomic_bool done;
    _Atomic uint64_t nodes;
    int count;
    Helper members[MAX_THREADS - 1];
};

/* Starts as many as the task asks for and its host can spare. */
void helpers_start(Helpers *team, const SearchTask *task);

/* Waits for them to end, and returns the processor time that they used. */
double helpers_finish(Helpers *team);
