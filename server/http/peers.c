#include "server/http/peers.h"

#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "engine/clock/stopwatch.h"

#define EXCESS_PATIENCE_MS 500.0

/* The rest of the excess connections are left for health checks and refusals. */
enum { MOST_EXCUSED = 50, MODEST_PERCENT = 1 };

static ClientId client_at(int socket) {
    struct sockaddr_storage address = {0};
    getpeername(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return client_id_of_address((struct sockaddr *)&address);
}

Peer *peers_add(Peers *peers, int socket, int limit, double patience_ms) {
    Peer *peer = calloc(1, sizeof *peer);
    if (!peer) return NULL;
    peer->socket = socket;
    peer->client = client_at(socket);
    peer->excess = ++peers->count > limit;
    peer->deadline = now_ms() + (peer->excess ? EXCESS_PATIENCE_MS : patience_ms);
    pthread_mutex_lock(&peers->mutex);
    peer->next = peers->first;
    if (peer->next) peer->next->previous = peer;
    peers->first = peer;
    pthread_mutex_unlock(&peers->mutex);
    return peer;
}

void peers_remove(Peers *peers, Peer *peer) {
    pthread_mutex_lock(&peers->mutex);
    *(peer->previous ? &peer->previous->next : &peers->first) = peer->next;
    if (peer->next) peer->next->previous = peer->previous;
    pthread_mutex_unlock(&peers->mutex);
    peers->count--;
    free(peer);
}

bool peers_admit(Peers *peers, Peer *peer, ClientId named, int limit) {
    if (named) peer->client = named;
    if (!peer->excess) return true;
    int own_others = 0, excused = 0;
    pthread_mutex_lock(&peers->mutex);
    for (const Peer *other = peers->first; other; other = other->next) {
        own_others += other != peer && other->client == peer->client;
        excused += other->is_excused;
    }
    bool is_excused = own_others <= limit * MODEST_PERCENT / 100 && excused < MOST_EXCUSED;
    peer->is_excused = is_excused;
    pthread_mutex_unlock(&peers->mutex);
    return is_excused;
}

int peers_sweep(Peers *peers) {
    double now = now_ms();
    int unserved = 0;
    pthread_mutex_lock(&peers->mutex);
    for (Peer *peer = peers->first; peer; peer = peer->next) {
        unserved += !peer->was_served;
        if (now < peer->deadline) continue;
        /* Without a reset, what a stalled reader left unread would keep the socket from closing. */
        setsockopt(peer->socket, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
                   sizeof(struct linger));
        shutdown(peer->socket, SHUT_RDWR);
        peer->deadline = INFINITY;
    }
    pthread_mutex_unlock(&peers->mutex);
    return unserved;
}
