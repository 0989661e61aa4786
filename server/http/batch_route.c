#include "server/http/batch_route.h"

#include "server/http/jobs.h"
#include "server/http/query.h"

static size_t read_body(void *context, char *bytes, size_t room) {
    Exchange *exchange = context;
    Span rest = span_from(buffer_span(&exchange->body), exchange->body_used);
    size_t count = rest.length < room ? rest.length : room;
    memcpy(bytes, rest.data, count);
    exchange->body_used += count;
    return count;
}

static void rest(void *job) { turn_leave(&((Job *)job)->turn); }

static bool write_line(void *context, Span line) {
    Job *job = context;
    while (!exchange_has_room(job->exchange, 0)) {
        rest(job);
        if (job_should_stop(job)) return false;
        exchange_has_room(job->exchange, job->next_look);
    }
    exchange_write(job->exchange, line);
    return true;
}

static void leave_batch(Exchange *exchange) {
    if (--exchange->batch_members) return;
    BatchTotals totals = batch_totals(exchange->batch);
    Buffer last = {0};
    if (totals.cut_short) {
        Problem problem = {0};
        problem_set(&problem, PROBLEM_STOPPING, NULL,
                    "The batch was cut short; send the requests from this index on again.");
        batch_write_failure(&last, totals.next_index, 0, span_of(""), &problem);
    }
    exchange_end_stream(exchange, buffer_span(&last));
    buffer_free(&last);
}

static void batch_job(Job *job) {
    batch_work(job->exchange->batch,
               &(BatchWorker){job_call(job), write_line, rest, job_count_nodes});
    leave_batch(job->exchange);
}

/* curl localhost:8080/v1/batch --data-binary @requests.jsonl */
void batch_route_handle(Exchange *exchange) {
    const Options *options = exchange->server->options;
    Problem problem = {0};
    json_t *query = query_read(exchange->connection, &problem);
    if (!problem.kind)
        exchange->batch = batch_create((Source){exchange, read_body}, query, &options->settings,
                                       options->workers, 0, &problem);
    json_decref(query);
    int started = 0;
    if (exchange->batch) {
        exchange_open_stream(exchange, "application/x-ndjson");
        /* This thread is a member too, so that the stream cannot end while jobs are being started.
         */
        for (exchange->batch_members = 1; started < options->workers; started++) {
            exchange->batch_members++;
            if (job_start(exchange, PRIORITY_BACKGROUND, batch_job, &problem)) continue;
            exchange->batch_members--;
            break;
        }
    }
    if (started) leave_batch(exchange);
    else exchange_refuse(exchange, &problem);
}
