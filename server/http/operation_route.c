#include "server/http/operation_route.h"

#include "api/operations/table.h"
#include "api/text/writer.h"
#include "engine/clock/stopwatch.h"
#include "server/http/jobs.h"
#include "server/http/query.h"

/* JSON from the writer has no line end in it, so one data line holds it. */
static Buffer event_of(const char *name, Span json) {
    Buffer event = {0};
    buffer_append_text(&event, "event: ");
    buffer_append_text(&event, name);
    buffer_append_text(&event, "\ndata: ");
    buffer_append(&event, json.data, json.length);
    buffer_append_text(&event, "\n\n");
    return event;
}

/* A reader that falls behind misses progress, but never the result. */
static void send_progress(void *context, Span json) {
    Exchange *exchange = ((Job *)context)->exchange;
    Buffer event = event_of("progress", json);
    if (!event.failed && exchange_has_room(exchange, 0))
        exchange_write(exchange, buffer_span(&event));
    buffer_free(&event);
}

static void end_events(Exchange *exchange, Buffer *body, const Problem *problem) {
    if (problem->kind) {
        buffer_free(body);
        problem_write(body, NULL, problem, buffer_span(&exchange->request.id));
    }
    Buffer event = event_of(problem->kind ? "error" : "result", buffer_span(body));
    exchange_end_stream(exchange, buffer_span(&event));
    buffer_free(&event);
}

static void measure_search(const Call *call, Metrics *metrics) {
    enum { LATE_BY_MS = 5 };
    job_count_nodes(call->host.context, call->effort.nodes);
    histogram_add(&metrics->queue, call->effort.queued_ms);
    metrics->late += now_ms() - call->arrived > call->effort.budget_ms + LATE_BY_MS;
}

static void run_and_answer(Exchange *exchange, Call *call) {
    Problem problem = {0};
    Buffer body = {0};
    write_open_object(&body, NULL);
    operation_reply(&exchange->request, call, &body, &problem);
    if (exchange->request.searches) measure_search(call, &exchange->server->metrics);
    buffer_append_text(&body, exchange->sends_events ? "}" : "}\n");
    if (exchange->sends_events) end_events(exchange, &body, &problem);
    else if (problem.kind) exchange_refuse(exchange, &problem);
    else exchange_answer(exchange, MHD_HTTP_OK, "application/json", &body);
    buffer_free(&body);
}

static void search_job(Job *job) {
    Call call = job_call(job);
    if (job->exchange->sends_events) call.progress = send_progress;
    run_and_answer(job->exchange, &call);
}

/* curl localhost:8080/v1/move -d '{"moves":"h8i9j8","time_ms":100}' */
void operation_route_handle(Exchange *exchange) {
    const Operation *operation = operation_named(span_of(strrchr(exchange->route->path, '/') + 1));
    const Settings *settings = &exchange->server->options->settings;
    Problem problem = {0};
    json_t *query = query_read(exchange->connection, &problem);
    request_read(&exchange->request, buffer_span(&exchange->body),
                 &(Envelope){operation, query, settings, false}, &problem);
    json_decref(query);
    exchange_drop_body(exchange);

    const char *accept = exchange_header(exchange, MHD_HTTP_HEADER_ACCEPT);
    exchange->sends_events = !problem.kind && accept && strcasestr(accept, "text/event-stream");
    if (exchange->sends_events) exchange_open_stream(exchange, "text/event-stream");
    if (!problem.kind && exchange->request.searches)
        job_start(exchange, operation->is_background ? PRIORITY_BACKGROUND : PRIORITY_INTERACTIVE,
                  search_job, &problem);
    else if (!problem.kind)
        run_and_answer(exchange, &(Call){.engine = exchange->server->engine,
                                         .settings = settings,
                                         .arrived = exchange->arrived});
    if (problem.kind) exchange_refuse(exchange, &problem);
}
