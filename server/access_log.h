/* Log lines on standard output, written by a thread of their own: a full pipe costs lines, never
 * a deadline. `mutex` guards `pending` and `closing`, and nothing is locked under it. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "api/text/buffer.h"

typedef struct {
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t filled;
    Buffer pending, writing;
    bool closing;
    atomic_ulong dropped;
} AccessLog;

bool access_log_open(AccessLog *log);
void access_log_add(AccessLog *log, Span line);

/* Writes what is left, unless the reader has stalled. */
void access_log_close(AccessLog *log);
