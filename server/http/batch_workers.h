/* A batch's workers, each a job. They leave while its reader is behind or its client is over a
 * limit, so a paused batch holds no slot, thread or core. The main thread starts new ones.
 *
 * Locks: the mutex of the server's Batches comes before all others. The list holds a reference to
 * each of its exchanges. */
#pragma once

#include "server/http/exchange.h"

/* False, with the problem set, if not even one job can start. */
bool batch_workers_start(Exchange *exchange, Problem *problem);

/* Starts the workers that each batch lacks, and ends the paused batches that cannot go on. */
void batch_workers_tend(Server *server);
