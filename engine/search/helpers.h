/* Extra threads. Each has its own Root, and all search the same depth with one hash table. The
 * claims spread them over the tree, and the first to finish an iteration or a try at a proof ends
 * it for all. */
#pragma once

#include <pthread.h>

#include "engine/search/standings.h"

typedef struct Helpers Helpers;

typedef struct {
    Helpers *team;
    pthread_t thread;
    uint64_t nodes_reported;
    const Limiter *limiter;
    double cpu_ms;
} Helper;

struct Helpers {
    const SearchTask *task;
    atomic_bool done;
    _Atomic uint64_t nodes;
    int count;
    Claims claims;
    Standings standings;
    Helper members[MAX_THREADS - 1];
};

/* Starts as many as the task asks for and its host can spare. `team` comes zeroed. */
void helpers_start(Helpers *team, const SearchTask *task);

/* The next iteration and any proof that is due, as one of the team. `root` may come out more than
 * one deeper. */
void helpers_iterate(Helpers *team, Root *root);

/* Waits for them to end, gives `root` what they found, and returns their processor time. */
double helpers_finish(Helpers *team, Root *root);
