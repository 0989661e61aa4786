#include "server/http/connection.h"

#include <stdlib.h>

#include "api/text.h"
#include "server/http/routes.h"

enum { IDLE_SECONDS = 60, IO_STACK_BYTES = 4 << 20, CORES_PER_IO_THREAD = 2 };

static void refuse_size(Exchange *exchange) {
    problem_set(&exchange->refusal, PROBLEM_TOO_LARGE, NULL,
                "The body may be at most %zu bytes on this route.", exchange->route->max_body);
    exchange_drop_body(exchange);
}

/* Returns true if the refusal should go out now, before the body, which closes the connection. */
static bool check_head(Exchange *exchange, const char *path, const char *method) {
    const Route *route = exchange->route = route_find(path);
    if (!route)
        return problem_set(&exchange->refusal, PROBLEM_NOT_FOUND, NULL,
                           "There is nothing at %s; /openapi.yaml lists the routes.",
                           text_excerpt(span_of(path)).text);
    if (!route_accepts(route, method))
        return problem_set(&exchange->refusal, PROBLEM_METHOD_NOT_ALLOWED, NULL, "Use %s for %s.",
                           route->method, route->path);
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!length || strtoull(length, NULL, 10) <= route->max_body) return false;
    refuse_size(exchange);
    /* A client that is already sending would see a reset, not the reply, so a modest excess is read
     * and dropped. */
    return strtoull(length, NULL, 10) > route->max_body + (16 << 20) ||
           exchange_header(exchange, MHD_HTTP_HEADER_EXPECT);
}

static void receive(Exchange *exchange, const char *bytes, size_t length) {
    if (exchange->refusal.kind) return;
    if (exchange->body.length + length > exchange->route->max_body) refuse_size(exchange);
    else buffer_append(&exchange->body, bytes, length);
    if (exchange->body.failed) problem_out_of_memory(&exchange->refusal);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_length, void **state) {
    (void)version;
    Exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = exchange_create(context, connection);
        if (!exchange) return MHD_NO;
        if (!check_head(exchange, path, method)) return MHD_YES;
    } else if (*upload_length) {
        receive(exchange, upload, *upload_length);
        *upload_length = 0;
        return MHD_YES;
    }
    if (!exchange->dispatched) {
        exchange->dispatched = true;
        if (exchange->refusal.kind) exchange_refuse(exchange, &exchange->refusal);
        else exchange->route->handle(exchange);
    }
    return exchange_send(exchange);
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason) {
    (void)context, (void)connection, (void)reason;
    if (*state) exchange_close(*state);
    *state = NULL;
}

/* Left to itself, libmicrohttpd would route "/a%00b" as "/a". */
static size_t unescape(void *context, struct MHD_Connection *connection, char *text) {
    (void)context, (void)connection;
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

struct MHD_Daemon *connection_start_daemon(Server *server, int listener) {
    unsigned threads = (unsigned)max_int(2, server->options->workers / CORES_PER_IO_THREAD);
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_THREAD_POOL_SIZE, threads,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)IO_STACK_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, unescape, NULL,
        MHD_OPTION_END);
    /* clang-format on */
}
