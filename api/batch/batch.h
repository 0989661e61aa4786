/* Many requests in, one result each out, in order. Any number of threads call batch_work().
 *
 * A worker takes the next request, runs it, and leaves its result in a slot of the window. Whoever
 * fills the oldest slot writes out all that is ready. No request starts unless its slot is free,
 * and the window is bounded in bytes too, so a slow reader slows the work.
 *
 * Locks: `input_mutex` guards the feed and `taken`; `mutex` guards the window and the totals.
 * Neither is held while a request runs or a result is written, and they are never held together. */
#pragma once

#include "api/batch/feed.h"
#include "api/reports/exercises.h"
#include "api/reports/scorecard.h"

typedef struct Batch Batch;

typedef struct {
    Feed feed;
    Envelope envelope;
    const Report *report;
    int64_t skip; /* so many requests are passed over */
    bool keeps_scorecards, keeps_exercises;
} BatchPlan;

typedef struct {
    int64_t index;
    Buffer text;
    Buffer remarks;      /* lines for a terminal: why it failed, or the warnings if it is alone */
    Scorecard card;      /* filled if the plan keeps them, and the game is one of several */
    Exercises exercises; /* filled if the plan keeps them */
    bool failed, is_alone;
} BatchResult;

/* One thread's side of the batch. The callbacks get `call.host.context`. */
typedef struct {
    Call call; /* it hears the progress only of a request that is alone */
    /* It may block; false ends the batch. */
    bool (*write)(void *context, const BatchResult *result);
    /* The worker is about to wait, and should give up its core. May be NULL. */
    void (*rest)(void *context);
    /* Asked after each request; true makes this worker return. May be NULL. */
    bool (*should_leave)(void *context);
    /* Hears how many nodes each request took. May be NULL. */
    void (*count_nodes)(void *context, uint64_t nodes);
} BatchWorker;

typedef struct {
    int64_t next_index; /* every request before this one has its result */
    int64_t failed;
    bool cut_short;
    bool lacked_memory; /* which is then why it was cut short */
    bool is_exhausted;  /* no request is left to take */
} BatchTotals;

/* `query` holds the defaults; it may be NULL. */
Envelope batch_envelope(const json_t *query, const Settings *settings);

/* It takes the feed, and a reference to the query. NULL when memory is short. */
Batch *batch_create(const BatchPlan *plan, int workers);
void batch_free(Batch *batch);

/* Returns when no request is left, the worker should leave, or the host cancels. A request that was
 * cut gets no result. */
void batch_work(Batch *batch, const BatchWorker *worker);

BatchTotals batch_totals(Batch *batch);
