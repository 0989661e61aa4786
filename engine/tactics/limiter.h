/* Search limits: counts a search's nodes and says when it must stop. */
#pragma once

#include "engine/tactics/host.h"

enum { NODES_PER_POLL = 256 };

typedef struct {
    const Host *host;
    double deadline; /* by now_ms() */
    uint64_t node_limit;
    uint64_t nodes, next_poll;
    StopReason stop;
    /* If not NULL, the work stops with STOP_DEPTH once another thread brings this to `step`. */
    const _Atomic int *step_reached;
    int step;
} Limiter;

/* A `node_limit` of 0 is none. */
Limiter limiter_start(const Host *host, double deadline, uint64_t node_limit);
bool limiter_poll(Limiter *limiter);

/* Allows one part of the work at most `nodes` more. Pass the result to limiter_widen() afterwards,
 * which lifts a stop that only the narrower limit caused. */
uint64_t limiter_narrow(Limiter *limiter, uint64_t nodes);
void limiter_widen(Limiter *limiter, uint64_t limit);

/* Counts one node, or returns true if the search must stop instead. */
static inline bool limiter_tick(Limiter *limiter) {
    if (limiter->nodes >= limiter->next_poll && limiter_poll(limiter)) return true;
    limiter->nodes++;
    return false;
}
