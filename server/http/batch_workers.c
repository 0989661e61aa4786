#include "server/http/batch_workers.h"

#include "engine/clock/stopwatch.h"
#include "server/http/jobs.h"
#include "server/http/slots.h"

/* A reader that is only a little slower than the work is not worth a new thread each time. */
#define PATIENCE_WITH_READER_MS 20.0

/* A client's batches divide the cores, so its threads number about as many as those. */
static int workers_wanted(const Exchange *exchange) {
    const Options *options = exchange->server->options;
    int batches = max_int(exchange->client->batches, 1);
    return min_int((options->workers + batches - 1) / batches,
                   slots_for_background(options->max_searches));
}

static void rest(void *job) { job_rest(job); }

static bool write_result(void *job, const BatchResult *result) {
    exchange_write(((Job *)job)->exchange, buffer_span(&result->text));
    return true;
}

static bool should_leave(void *context) {
    Job *job = context;
    Exchange *exchange = job->exchange;
    if (exchange->worker_count > workers_wanted(exchange) || !client_may_go_on(exchange->client))
        return true;
    if (exchange_has_room(exchange, 0)) return false;
    job_rest(job);
    return !exchange_has_room(exchange, now_ms() + PATIENCE_WITH_READER_MS);
}

/* The rest of this file runs under the lock, but for the functions that take it. */
static bool add_worker(Exchange *exchange, bool is_new, Problem *problem) {
    bool is_first = !exchange->worker_count;
    if (is_first ? !slot_take(exchange, PRIORITY_BACKGROUND, is_new, problem)
                 : !client_begin_search(exchange->client, is_new, problem))
        return false;
    exchange->client->batches += is_first;
    exchange->worker_count++;
    return true;
}

static void drop_worker(Exchange *exchange) {
    if (--exchange->worker_count) {
        client_end_search(exchange->client);
        return;
    }
    exchange->client->batches--;
    slot_release(exchange, PRIORITY_BACKGROUND);
}

static Problem why_cut(const Exchange *exchange, BatchTotals totals) {
    static const char advice[] = "send the requests from this index on again";
    Problem problem = {0};
    if (totals.lacked_memory)
        problem_set(&problem, PROBLEM_OUT_OF_MEMORY, NULL, "Memory ran out; %s.", advice);
    if (exchange->client->is_revoked)
        problem_set(&problem, PROBLEM_UNAUTHORIZED, NULL,
                    "The token was revoked; with another, %s.", advice);
    problem_set(&problem, PROBLEM_STOPPING, NULL, "The batch was cut short; %s.", advice);
    exchange_explain_cut(exchange, &problem);
    return problem;
}

static void end_if_over(Exchange *exchange) {
    if (exchange->worker_count) return;
    BatchTotals totals = batch_totals(exchange->batch);
    if (!totals.is_exhausted && !totals.cut_short && !exchange->server->cutting &&
        !exchange->client->is_revoked && !exchange_client_left(exchange))
        return;
    Buffer last = {0};
    if (totals.cut_short || !totals.is_exhausted) {
        Problem problem = why_cut(exchange, totals);
        exchange->report->write_failure(&last, &(Place){.index = totals.next_index}, span_of(""),
                                        &problem);
    }
    exchange_end_stream(exchange, buffer_span(&last));
    buffer_free(&last);
    Exchange *_Atomic *link = &exchange->server->batches.first;
    while (*link != exchange) link = &(*link)->next_batch;
    *link = exchange->next_batch;
    exchange_release(exchange);
}

static void batch_job(Job *job) {
    Exchange *exchange = job->exchange;
    Batches *batches = &exchange->server->batches;
    batch_work(exchange->batch,
               &(BatchWorker){job_call(job), write_result, rest, should_leave, job_count_nodes});
    job_rest(job);
    pthread_mutex_lock(&batches->mutex);
    drop_worker(exchange);
    end_if_over(exchange);
    pthread_mutex_unlock(&batches->mutex);
}

static void start_workers(Exchange *exchange, bool is_new, Problem *problem) {
    while (exchange->worker_count < workers_wanted(exchange) &&
           add_worker(exchange, is_new, problem)) {
        if (job_start(exchange, PRIORITY_BACKGROUND, batch_job, problem)) continue;
        drop_worker(exchange);
        return;
    }
}

bool batch_workers_start(Exchange *exchange, Problem *problem) {
    Batches *batches = &exchange->server->batches;
    pthread_mutex_lock(&batches->mutex);
    start_workers(exchange, true, problem);
    bool started = exchange->worker_count > 0;
    if (started) {
        exchange_retain(exchange);
        exchange->next_batch = batches->first;
        batches->first = exchange;
    }
    pthread_mutex_unlock(&batches->mutex);
    return started;
}

void batch_workers_tend(Server *server) {
    pthread_mutex_lock(&server->batches.mutex);
    for (Exchange *exchange = server->batches.first, *next; exchange; exchange = next) {
        next = exchange->next_batch;
        BatchTotals totals = batch_totals(exchange->batch);
        if (!totals.is_exhausted && !totals.cut_short && !exchange->abandoned && !server->cutting &&
            exchange_has_room(exchange, 0))
            start_workers(exchange, false, &(Problem){0});
        end_if_over(exchange);
    }
    pthread_mutex_unlock(&server->batches.mutex);
}
