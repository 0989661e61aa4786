/* The open connections, each with a deadline. libmicrohttpd times out only silence, so a client
 * that drips bytes is ended from here.
 *
 * Locks: `mutex` guards the list and `is_excused`, and keeps a socket from being closed while it is
 * shut down. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "server/http/client_id.h"

typedef struct Peer {
    int socket;
    bool excess;             /* came past the connection limit, and is closed after one reply */
    bool is_excused;         /* it is served all the same */
    _Atomic ClientId client; /* that of its address, or of the last name that it gave */
    atomic_bool was_served;  /* has had a reply, so closing it surprises nobody */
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

/* Whether a request on this connection may be served. Past the limit, a few are, if their clients
 * hold next to no connections. `named` is 0 unless the request's token has a name. */
bool peers_admit(Peers *peers, Peer *peer, ClientId named, int limit);

/* Shuts down those past their deadline. Returns how many still await their first reply. */
int peers_sweep(Peers *peers);
