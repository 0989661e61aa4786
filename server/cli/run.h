/* Runs a batch on all workers, to standard output, with a progress bar and a clean stop. */
#pragma once

#include "api/batch/batch.h"
#include "server/options.h"

typedef struct {
    BatchPlan plan;
    /* A second feed of the same requests, to count them for the bar. Its state is NULL if the input
     * cannot be read twice. */
    Feed ahead;
    const char *unit;     /* what the requests are called */
    bool prints_failures; /* on standard error too */
    int64_t muted;        /* so many requests are run, but not written */
    /* --skip cannot go on after a stop, so the output gets its ending even then. */
    bool cannot_resume;
    /* Gives a result's text, where that depends on the results before it. May be NULL. */
    void (*write_in_order)(void *context, const BatchResult *result, Buffer *out);
    /* Sees each result in order, once it is written or muted. May be NULL. */
    void (*on_result)(void *context, const BatchResult *result);
    /* Gives what follows the last result, if every request was reached. May be NULL. */
    void (*write_ending)(void *context, Buffer *out);
    /* Hears that all of the output is written. May be NULL. */
    void (*on_finished)(void *context);
    void *context;
} Errand;

/* Reads a descriptor until it ends, fails or the run is stopped. */
typedef struct {
    int descriptor;
    off_t offset; /* to read from without moving the descriptor's own; negative to just read */
    int error;
} Reading;

Source run_source(Reading *reading);

/* Takes the feeds, and returns the exit status. */
int run_errand(const Errand *errand, const Options *options, Engine *engine);
