/* The places that --max-searches allows. A request takes one, and so does a whole batch. Each also
 * counts as one of its client's searches.
 *
 * A client's fair share is the places divided by the clients that hold any. Within it, a client
 * gets a place even when all are taken, so no search is ever ended to make room. The total is still
 * bounded: of those that hold places, the k-th to have taken its last one has at most 1/k of them.
 *
 * Locks: the counts change only under the mutex of the server's Clients. */
#pragma once

#include "server/http/exchange.h"

/* Work that `is_new` is refused once the server is stopping. */
bool place_take(Exchange *exchange, Priority priority, bool is_new, Problem *problem);
void place_leave(Exchange *exchange, Priority priority);

/* Batches and reviews may take only half, so that moves still get in. */
static inline int places_for_background(int places) { return (places + 1) / 2; }
