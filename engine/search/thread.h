#pragma once

#include <pthread.h>
#include <stdbool.h>

enum { MAX_WORKERS = 1024 };

/* Starts a thread with enough stack for a search, whatever the system's default. */
static inline bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

/* Runs `work` on up to `count` threads, the caller's among them, and waits for all. */
static inline void workers_run(int count, void *(*work)(void *), void *context) {
    pthread_t threads[MAX_WORKERS - 1];
    int started = 0;
    while (started < count - 1 && started < MAX_WORKERS - 1 &&
           thread_start(&threads[started], work, context))
        started++;
    work(context);
    while (started) pthread_join(threads[--started], NULL);
}
