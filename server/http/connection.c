#include "server/http/connection.h"

#include <math.h>
#include <stdlib.h>

#include "api/memory/budget.h"
#include "server/http/exchange.h"
#include "server/http/media.h"
#include "server/http/origins.h"
#include "server/http/routes.h"
#include "server/memory_plan.h"

enum {
    IO_STACK_BYTES = 4 << 20,
    CORES_PER_IO_THREAD = 2,
    SLOWEST_UPLOAD_BYTES_PER_MS = 100,
    /* A client that is already sending would see a reset, not an early refusal. So this much of
     * a refused body is read and dropped. */
    MOST_BYTES_DROPPED = 80 << 20,
};

static void refuse_size(Exchange *exchange) {
    problem_set(&exchange->refusal, PROBLEM_TOO_LARGE, NULL,
                "The body may be at most %zu bytes on this route.", exchange->max_body);
}

static bool is_admitted(const Exchange *exchange) {
    const Client *named = exchange->trace.named_client;
    return peers_admit(&exchange->server->peers, exchange->peer, named ? named->id : 0,
                       exchange->server->options->max_connections);
}

static bool check_origin(Exchange *exchange) {
    Server *server = exchange->server;
    Page page = {exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN),
                 exchange_header(exchange, MHD_HTTP_HEADER_HOST),
                 exchange_header(exchange, "Sec-Fetch-Site")};
    if (!page.origin) return true;
    bool needs_token = !clients_authorize(&server->clients, NULL, &(Client *){NULL});
    if (!origin_check(server->options, page, needs_token, &exchange->refusal)) return false;
    exchange->allowed_origin = page.origin;
    return true;
}

static void check_head(Exchange *exchange, const char *path, const char *method, size_t length) {
    Server *server = exchange->server;
    Problem *refusal = &exchange->refusal;
    const Route *route = exchange->route = route_find(path);
    exchange->trace.route_number = route_number(route);
    bool is_api = strncmp(path, "/v1/", 4) == 0;
    exchange->is_preflight = strcmp(method, MHD_HTTP_METHOD_OPTIONS) == 0;
    if (!check_origin(exchange) || exchange->is_preflight) return;
    const char *authorization = exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION);
    if (is_api &&
        !clients_authorize(&server->clients, authorization, &exchange->trace.named_client)) {
        problem_set(refusal, PROBLEM_UNAUTHORIZED, NULL, "%s, as \"Authorization: Bearer TOKEN\".",
                    authorization ? "That token is not accepted; send one of this server's"
                                  : "Send this server's token");
    } else if (!route) {
        problem_set(refusal, PROBLEM_NOT_FOUND, NULL,
                    "There is nothing at %s; /openapi.yaml lists the routes.",
                    exchange->trace.path.text);
    } else if (!route_accepts(route, method)) {
        problem_set(refusal, PROBLEM_METHOD_NOT_ALLOWED, NULL, "Use %s for %s.", route->method,
                    exchange->trace.path.text);
    } else if (is_api && !is_admitted(exchange)) {
        problem_set(refusal, PROBLEM_BUSY, NULL,
                    "The server has too many connections; try again in a second.");
    } else if (is_api && server->stopping) {
        problem_stopping(refusal);
    } else {
        exchange->max_body =
            (size_t)fmin((double)route->max_body, server->options->max_upload_mb * 0x1p20);
        if (route->max_body)
            media_check_coding(exchange_header_list(exchange, MHD_HTTP_HEADER_CONTENT_ENCODING),
                               refusal);
        if (length > exchange->max_body) refuse_size(exchange);
    }
}

/* Returns true if a refusal should go out before the body, which closes the connection. */
static bool begin(Exchange *exchange, const char *path, const char *method) {
    const char *declared = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    size_t length = declared ? strtoull(declared, NULL, 10) : 0;
    trace_begin(&exchange->trace, exchange->server, method, path,
                exchange_header(exchange, "X-Request-Id"));
    exchange->accepts_gzip =
        media_accepts_gzip(exchange_header_list(exchange, MHD_HTTP_HEADER_ACCEPT_ENCODING));
    check_head(exchange, path, method, length);
    if (!exchange->peer->excess) exchange_await_client(exchange);
    /* A foreign page cannot read the reply, so its upload is not worth waiting for. */
    if (exchange->refusal.kind == PROBLEM_FORBIDDEN_ORIGIN) return true;
    return exchange->refusal.kind &&
           (length > MOST_BYTES_DROPPED || exchange_header(exchange, MHD_HTTP_HEADER_EXPECT));
}

/* Returns false if the client has sent more than is worth reading. */
static bool receive(Exchange *exchange, Span bytes) {
    exchange->received += bytes.length;
    exchange->peer->deadline =
        exchange->peer->deadline + (double)bytes.length / SLOWEST_UPLOAD_BYTES_PER_MS;
    if (exchange->received > exchange->max_body) refuse_size(exchange);
    if (!exchange->refusal.kind) exchange_add_to_body(exchange, bytes);
    if (exchange->refusal.kind) exchange_drop_body(exchange);
    return exchange->received <= MOST_BYTES_DROPPED;
}

static void dispatch(Exchange *exchange) {
    exchange->dispatched = true;
    if (exchange->refusal.kind) exchange_refuse(exchange, &exchange->refusal);
    else if (exchange->is_preflight)
        exchange_answer(exchange, MHD_HTTP_NO_CONTENT, NULL, &(Buffer){0});
    else exchange->route->handle(exchange);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_length, void **state) {
    (void)version;
    Exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = exchange_create(context, connection);
        if (!exchange) return MHD_NO;
        if (!begin(exchange, path, method)) return MHD_YES;
    } else if (*upload_length) {
        Span bytes = {upload, *upload_length};
        *upload_length = 0;
        return receive(exchange, bytes) ? MHD_YES : MHD_NO;
    }
    if (!exchange->dispatched) dispatch(exchange);
    return exchange_send(exchange);
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason) {
    (void)context, (void)connection, (void)reason;
    if (*state) exchange_close(*state);
    *state = NULL;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **peer,
                          enum MHD_ConnectionNotificationCode event) {
    Server *server = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        int socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *peer = peers_add(&server->peers, socket, server->options->max_connections,
                          server->options->client_timeout_ms);
        memory_charge(CONNECTION_BYTES);
    } else {
        if (*peer) peers_remove(&server->peers, *peer);
        memory_release(CONNECTION_BYTES);
    }
}

/* Left to itself, libmicrohttpd would route "/a%00b" as "/a". */
static size_t unescape(void *context, struct MHD_Connection *connection, char *text) {
    (void)context, (void)connection;
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

struct MHD_Daemon *connection_start_daemon(Server *server, int listener) {
    const Options *options = server->options;
    unsigned threads = (unsigned)max_int(2, options->workers / CORES_PER_IO_THREAD);
    /* Its own timeout backs ours up, since epoll can miss a close that arrives with the data. */
    unsigned timeout_seconds = (unsigned)(options->client_timeout_ms / 1000) + 2;
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_THREAD_POOL_SIZE, threads,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)IO_STACK_BYTES,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)(options->max_connections + EXCESS_CONNECTIONS),
        MHD_OPTION_CONNECTION_TIMEOUT, timeout_seconds,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, unescape, NULL,
        MHD_OPTION_END);
    /* clang-format on */
}
