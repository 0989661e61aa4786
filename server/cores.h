/* Shares the cores among more searches than there are cores, so that deadlines hold under load.
 *
 * A search runs only while its Turn holds a core, and offers the core up at each poll. Waiting
 * turns get short slices in rotation. One whose deadline comes goes on without a core, which it
 * then needs only to write its reply.
 *
 * Locks: `mutex` guards the queues, `idle` and every Turn's `holds` and `next`. Nothing else is
 * locked while it is held. A Turn belongs to one thread. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef enum { PRIORITY_INTERACTIVE, PRIORITY_BACKGROUND, PRIORITY_COUNT } Priority;

typedef struct Turn Turn;

typedef struct {
    pthread_mutex_t mutex;
    int total, idle;
    unsigned grants;
    Turn *waiting[PRIORITY_COUNT];
    atomic_int waiting_count;
} Cores;

struct Turn {
    Cores *cores;
    Priority priority;
    bool holds, queued, has_run;
    bool running; /* the owner's own copy of `holds`, read without the lock */
    double slice_end;
    pthread_cond_t granted;
    Turn *next;
};

void cores_init(Cores *cores, int count);
void cores_destroy(Cores *cores);

int cores_busy(Cores *cores);

/* An idle core for a search's extra thread, which returns it as soon as a turn waits. */
bool cores_borrow(Cores *cores);
void cores_return(Cores *cores);

void turn_init(Turn *turn, Cores *cores, Priority priority);
void turn_destroy(Turn *turn);

/* Keeps, hands over or waits for a core. False if `until` came first; the turn keeps its place in
 * the queue, so the caller can look around and ask again. */
bool turn_take(Turn *turn, double until);

/* Gives up the core, or the place in the queue. */
void turn_leave(Turn *turn);

/* A condition variable whose timed waits go by now_ms(). */
void condition_init(pthread_cond_t *condition);
void condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, double until);
