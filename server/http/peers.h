/* The open connections, each with a deadline. libmicrohttpd times out only silence, so a client
 * that drips bytes is ended from here.
 *
 * Locks: `mutex` guards the list, and keeps a socket from being closed while it is shut down. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct Peer {
    int socket;
    bool excess;            /* came past the connection limit, and gets only a refusal */
    atomic_bool was_served; /* has had a reply, so closing it surprises nobody */
    _Atomic double deadline;
    struct Peer *previous, *next;
} Peer;

typedef struct {
    pthread_mutex_t mutex;
    Peer *first;
    atomic_int count;
} Peers;

/* NULL when memory is short. */
Peer *peers_add(Peers *peers, int socket, int limit, double patience_ms);
void peers_remove(Peers *peers, Peer *peer);

/* Shuts down those past their deadline. Returns how many still await their first reply. */
int peers_sweep(Peers *peers);
