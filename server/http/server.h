/* The running service.
 *
 * Threads: libmicrohttpd's I/O threads read requests and answer the cheap ones; each search runs
 * on a thread of its own (jobs.h) and shares the cores (cores.h). */
#pragma once

#include <microhttpd.h>

#include "server/cli/options.h"
#include "server/cores.h"

typedef struct {
    const Options *options;
    struct MHD_Daemon *daemon;
    Cores cores;
    atomic_int jobs;      /* search threads alive */
    atomic_int exchanges; /* requests begun and not yet answered in full */
    atomic_bool stopping; /* no new work is taken, and searches end */
} Server;
