/* Counts a search's nodes and says when it must stop. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    STOP_NONE,
    STOP_TIME,
    STOP_NODES,
    STOP_DEPTH,
    STOP_CANCELLED,
    STOP_FORCED,
    STOP_PROVEN,
    STOP_SETTLED,
} StopReason;

enum { NODES_PER_POLL = 256 };

/* All that the engine knows of the program around it. */
typedef struct {
    void *context;
    /* Called about every 100 microseconds; true cancels. It may block to let other work run, but
     * not past `deadline`. May be NULL. */
    bool (*poll)(void *context, double deadline);
    /* Extra threads run on borrowed cores, and end when theirs is wanted. The last two are called
     * from those threads. If all three are NULL, cores are free for the taking. */
    bool (*borrow_core)(void *context);
    bool (*core_is_wanted)(void *context);
    void (*return_core)(void *context);
    /* Before an Engine searches, it asks for the memory that the search will use. The result is
     * from `least` to `wanted` bytes, or 0 to refuse. It may block as `poll` may. If both are NULL,
     * memory is free for the taking. */
    size_t (*lend_memory)(void *context, size_t wanted, size_t least, double deadline);
    void (*return_memory)(void *context, size_t bytes);
    /* Called between the searches of a review, whose clock stands still meanwhile. It may block for
     * any length of time. May be NULL. */
    void (*pause)(void *context);
} Host;

typedef struct {
    const Host *host;
    double deadline; /* by now_ms() */
    uint64_t node_limit;
    uint64_t nodes, next_poll;
    StopReason stop;
    /* If not NULL, the work stops with STOP_DEPTH once another thread brings this to `depth`. */
    const _Atomic int *depth_reached;
    int depth;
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
