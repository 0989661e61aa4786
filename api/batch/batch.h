/* Many requests in, one line each out, in order. Any number of threads call batch_work().
 *
 * A worker takes the next request, runs it, and leaves its line in a slot of the window. Whoever
 * fills the oldest slot writes out all that is ready. No request starts unless its slot is free, so
 * a slow reader slows the work.
 *
 * Locks: `input_mutex` guards the splitter and `taken`; `mutex` guards the window and the totals.
 * Neither is held while a request runs or a line is written, and they are never held together. */
#pragma once

#include "api/batch/splitter.h"
#include "api/operations/operation.h"

typedef struct Batch Batch;

/* One thread's side of the batch. The callbacks get `call.host.context`. */
typedef struct {
    Call call;
    /* Takes one whole line. It may block; false ends the batch. */
    bool (*write)(void *context, Span line);
    /* The worker is about to wait, and should give up its core. May be NULL. */
    void (*rest)(void *context);
    /* Hears how many nodes each request took. May be NULL. */
    void (*count_nodes)(void *context, uint64_t nodes);
} BatchWorker;

typedef struct {
    int64_t next_index; /* every request before this one has its line */
    int64_t failed;
    bool cut_short;
} BatchTotals;

/* `query` holds the defaults and `format`; it may be NULL. The first `skip` requests are passed
 * over. Returns NULL with the problem if the defaults are at fault. */
Batch *batch_create(Source source, json_t *query, const Settings *settings, int workers,
                    int64_t skip, Problem *problem);
void batch_free(Batch *batch);

/* Returns when no request is left, or the host cancels. A request that was cut gets no line. */
void batch_work(Batch *batch, const BatchWorker *worker);

BatchTotals batch_totals(Batch *batch);
bool batch_reads_lines(const Batch *batch);

/* Appends the line of a request that failed. `line` is 0 if it has none. */
void batch_write_failure(Buffer *out, int64_t index, int64_t line, Span id, const Problem *problem);
