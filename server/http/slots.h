/* The slots that --max-searches allows. A request takes one, and so does a whole batch. Each also
 * counts as one of its client's searches.
 *
 * A client's fair share is the slots divided by the clients that hold any. Within it, a client
 * gets a slot even when all are taken, so no search is ever ended to make room. The total is still
 * bounded: of those that hold slots, the k-th to have taken its last one has at most 1/k of them.
 *
 * Locks: the counts change only under the mutex of the server's Clients. */
#pragma once

#include "server/http/exchange.h"

/* Work that `is_new` is refused once the server is stopping. */
bool slot_take(Exchange *exchange, Priority priority, bool is_new, Problem *problem);
void slot_release(Exchange *exchange, Priority priority);

/* Batches and reviews may take only half, so that moves still get in. */
static inline int slots_for_background(int slots) { return (slots + 1) / 2; }
