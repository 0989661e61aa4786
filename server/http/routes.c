#include "server/http/routes.h"

#include "api/text.h"
#include "api/version.h"
#include "api/writer.h"
#include "server/embedded.h"
#include "server/http/jobs.h"
#include "server/http/query.h"

#define JSON "application/json"

static void answer_with(Exchange *exchange, const char *content_type, Span content) {
    Buffer body = {0};
    buffer_append(&body, content.data, content.length);
    exchange_answer(exchange, MHD_HTTP_OK, content_type, &body);
}

static void run_and_answer(Exchange *exchange, Call *call) {
    Problem problem = {0};
    Buffer body = {0};
    write_open_object(&body, NULL);
    bool done = operation_run(&exchange->request, call, &body, &problem);
    buffer_append_text(&body, "}\n");
    if (done) exchange_answer(exchange, MHD_HTTP_OK, JSON, &body);
    else exchange_refuse(exchange, &problem);
    buffer_free(&body);
}

static void search_job(Job *job) {
    Call call = job_call(job);
    run_and_answer(job->exchange, &call);
}

static void handle_operation(Exchange *exchange, Operation operation) {
    const Settings *settings = &exchange->server->options->settings;
    Problem problem = {0};
    json_t *query = query_read(exchange->connection, &problem);
    request_read(&exchange->request, buffer_span(&exchange->body),
                 &(Envelope){operation, query, settings}, &problem);
    json_decref(query);
    buffer_free(&exchange->body);
    if (!problem.kind && operation_searches(&exchange->request))
        job_start(exchange, PRIORITY_INTERACTIVE, search_job, &problem);
    else if (!problem.kind)
        run_and_answer(exchange, &(Call){.settings = settings, .arrived = exchange->arrived});
    if (problem.kind) exchange_refuse(exchange, &problem);
}

/* curl localhost:8080/v1/move -d '{"moves":"h8i9j8","time_ms":100}' */
static void handle_move(Exchange *exchange) { handle_operation(exchange, OPERATION_MOVE); }

/* curl localhost:8080/v1/solve -d '{"moves":"h8i9j8","mode":"vct"}' */
static void handle_solve(Exchange *exchange) { handle_operation(exchange, OPERATION_SOLVE); }

/* curl localhost:8080/v1/info */
static void handle_info(Exchange *exchange) {
    Buffer body = {0};
    operation_info(&exchange->server->options->settings, &body);
    buffer_append_text(&body, "\n");
    exchange_answer(exchange, MHD_HTTP_OK, JSON, &body);
}

/* curl localhost:8080/healthz */
static void handle_health(Exchange *exchange) {
    answer_with(
        exchange, JSON,
        span_of("{\"status\":\"ok\",\"version\":\"" GOMOKUD_VERSION "\",\"warnings\":[]}\n"));
}

/* curl localhost:8080/openapi.yaml */
static void handle_openapi(Exchange *exchange) {
    answer_with(exchange, "application/yaml", embedded_file("openapi.yaml"));
}

static const Route routes[] = {
    {"POST", "/v1/move", MAX_REQUEST_BYTES, handle_move},
    {"POST", "/v1/solve", MAX_REQUEST_BYTES, handle_solve},
    {"GET", "/v1/info", 0, handle_info},
    {"GET", "/healthz", 0, handle_health},
    {"GET", "/openapi.yaml", 0, handle_openapi},
};

const Route *route_find(const char *path) {
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        if (strcmp(path, routes[i].path) == 0) return &routes[i];
    return NULL;
}

bool route_accepts(const Route *route, const char *method) {
    return strcmp(strcmp(method, "HEAD") == 0 ? "GET" : method, route->method) == 0;
}

const char *route_methods(const Route *route) {
    return strcmp(route->method, "GET") == 0 ? "GET, HEAD" : route->method;
}
