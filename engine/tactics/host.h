/* How the program around the engine stops it, and lends it cores and memory. */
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
