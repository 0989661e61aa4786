/* The running service.
 *
 * Threads: libmicrohttpd's I/O threads read requests and answer the cheap ones; each search runs
 * on a thread of its own (jobs.h) and shares the cores (cores.h); the main thread waits for signals
 * and ends slow clients (peers.h) and restarts paused batches (batch_workers.h). Each member is
 * atomic, constant, or has its own lock. */
#pragma once

#include <microhttpd.h>

#include "server/access_log.h"
#include "server/http/clients.h"
#include "server/http/peers.h"
#include "server/metrics.h"
#include "server/options.h"

/* Those that have not ended. Only batch_workers.c touches this. */
typedef struct {
    pthread_mutex_t mutex;
    struct Exchange *_Atomic first;
} Batches;

typedef struct {
    const Options *options;
    Engine *engine;
    struct MHD_Daemon *daemon;
    Cores cores;
    Clients clients;
    Peers peers;
    Batches batches;
    Metrics metrics;
    AccessLog log;
    atomic_int jobs;                    /* search threads alive */
    atomic_int slots, background_slots; /* taken, of --max-searches */
    atomic_int slot_holders;            /* the clients that have any */
    atomic_int exchanges;               /* requests begun and not yet answered in full */
    atomic_size_t upload_bytes;         /* held in request bodies */
    _Atomic uint64_t next_request_number;
    atomic_bool stopping; /* no new work is taken */
    atomic_bool cutting;  /* searches end now */
} Server;
