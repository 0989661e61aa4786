#include "server/http/routes.h"

#include "api/version.h"
#include "server/embedded.h"
#include "server/http/batch_route.h"
#include "server/http/operation_route.h"

#define JSON "application/json"

static void answer_with(Exchange *exchange, const char *content_type, Span content) {
    Buffer body = {0};
    buffer_append(&body, content.data, content.length);
    exchange_answer(exchange, MHD_HTTP_OK, content_type, &body);
}

/* curl localhost:8080/v1/move -d '{"moves":"h8i9j8","time_ms":100}' */
static void handle_move(Exchange *exchange) { operation_route_handle(exchange, OPERATION_MOVE); }

/* curl localhost:8080/v1/solve -d '{"moves":"h8i9j8","mode":"vct"}' */
static void handle_solve(Exchange *exchange) { operation_route_handle(exchange, OPERATION_SOLVE); }

/* curl localhost:8080/v1/review --data-binary @game.psq */
static void handle_review(Exchange *exchange) {
    operation_route_handle(exchange, OPERATION_REVIEW);
}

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

/* curl localhost:8080/readyz */
static void handle_ready(Exchange *exchange) {
    Problem problem = {0};
    problem_stopping(&problem);
    if (exchange->server->stopping) exchange_refuse(exchange, &problem);
    else handle_health(exchange);
}

/* curl localhost:8080/metrics */
static void handle_metrics(Exchange *exchange) {
    Server *server = exchange->server;
    Buffer body = {0};
    metrics_write(&server->metrics, &body);
    metrics_write_value(&body, "workers", "Cores to search on.", server->cores.total);
    metrics_write_value(&body, "busy_workers", "Cores that are searching.",
                        cores_busy(&server->cores));
    metrics_write_value(&body, "searches", "Searches running or waiting.", server->jobs);
    metrics_write_value(&body, "waiting_searches", "Searches waiting for a worker.",
                        server->cores.waiting_count);
    metrics_write_value(&body, "connections", "Open connections.", server->peers.count);
    metrics_write_value(&body, "dropped_log_lines_total", "Log lines lost to a slow reader.",
                        (double)server->log.dropped);
    exchange_answer(exchange, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", &body);
}

static const char *type_of(const char *file) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"}, {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},   {".svg", "image/svg+xml"},
        {".yaml", "application/yaml"},
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strstr(file, types[i][0])) return types[i][1];
    return "application/octet-stream";
}

/* curl localhost:8080/openapi.yaml */
static void handle_file(Exchange *exchange) {
    const char *path = exchange->trace.path.text, *file = path[1] ? path + 1 : "index.html";
    answer_with(exchange, type_of(file), embedded_file(file));
}

static const Route routes[] = {
    {"POST", "/v1/move", MAX_REQUEST_BYTES, handle_move},
    {"POST", "/v1/solve", MAX_REQUEST_BYTES, handle_solve},
    {"POST", "/v1/review", MAX_REQUEST_BYTES, handle_review},
    {"POST", "/v1/batch", MAX_BATCH_BYTES, batch_route_handle},
    {"GET", "/v1/info", 0, handle_info},
    {"GET", "/healthz", 0, handle_health},
    {"GET", "/readyz", 0, handle_ready},
    {"GET", "/metrics", 0, handle_metrics},
    {"GET", "/openapi.yaml", 0, handle_file},
    {"GET", "/", 0, handle_file},
};

_Static_assert(sizeof routes / sizeof *routes < MAX_ROUTES, "each route needs its metrics");

int route_index(const Route *route) { return (int)(route - routes); }

const Route *route_find(const char *path) {
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        if (strcmp(path, routes[i].path) == 0) return &routes[i];
    /* The viewer's other files share its route. */
    return path[0] == '/' && embedded_file(path + 1).data ? route_find("/") : NULL;
}

bool route_accepts(const Route *route, const char *method) {
    return strcmp(strcmp(method, "HEAD") == 0 ? "GET" : method, route->method) == 0;
}

const char *route_methods(const Route *route) {
    return strcmp(route->method, "GET") == 0 ? "GET, HEAD" : route->method;
}
