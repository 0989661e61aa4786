#include "server/http/exchange.h"

#include <poll.h>
#include <stdlib.h>

#include "engine/clock/stopwatch.h"
#include "server/http/routes.h"

Exchange *exchange_create(Server *server, struct MHD_Connection *connection) {
    Exchange *exchange = calloc(1, sizeof *exchange);
    if (!exchange) return NULL;
    exchange->server = server;
    exchange->connection = connection;
    exchange->arrived = now_ms();
    exchange->references = 1;
    exchange->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    pthread_mutex_init(&exchange->mutex, NULL);
    server->exchanges++;
    return exchange;
}

void exchange_retain(Exchange *exchange) { exchange->references++; }

void exchange_release(Exchange *exchange) {
    if (--exchange->references) return;
    Server *server = exchange->server;
    request_free(&exchange->request);
    buffer_free(&exchange->body);
    buffer_free(&exchange->out);
    pthread_mutex_destroy(&exchange->mutex);
    free(exchange);
    server->exchanges--;
}

void exchange_close(Exchange *exchange) {
    pthread_mutex_lock(&exchange->mutex);
    exchange->socket = -1;
    exchange->abandoned = true;
    pthread_mutex_unlock(&exchange->mutex);
    exchange_release(exchange);
}

static void wake(Exchange *exchange) {
    if (exchange->suspended) MHD_resume_connection(exchange->connection);
    exchange->suspended = false;
}

void exchange_answer(Exchange *exchange, int status, const char *content_type, Buffer *body) {
    pthread_mutex_lock(&exchange->mutex);
    exchange->status = status;
    exchange->content_type = content_type;
    exchange->out = *body;
    *body = (Buffer){0};
    wake(exchange);
    pthread_mutex_unlock(&exchange->mutex);
}

void exchange_refuse(Exchange *exchange, const Problem *problem) {
    Buffer body = {0};
    problem_write(&body, NULL, problem, buffer_span(&exchange->request.id));
    buffer_append_text(&body, "\n");
    exchange_answer(exchange, problem_status(problem), "application/problem+json", &body);
}

static void add_headers(const Exchange *exchange, struct MHD_Response *response) {
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, exchange->content_type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (exchange->status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, route_methods(exchange->route));
    if (exchange->status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, "1");
}

enum MHD_Result exchange_send(Exchange *exchange) {
    pthread_mutex_lock(&exchange->mutex);
    bool ready = exchange->status != 0;
    if (!ready) {
        exchange->suspended = true;
        MHD_suspend_connection(exchange->connection);
    }
    pthread_mutex_unlock(&exchange->mutex);
    if (!ready) return MHD_YES;

    /* The exchange, and so the body, lives until the reply has been sent. */
    struct MHD_Response *response = MHD_create_response_from_buffer(
        exchange->out.length, exchange->out.data, MHD_RESPMEM_PERSISTENT);
    if (!response) return MHD_NO;
    add_headers(exchange, response);
    enum MHD_Result queued =
        MHD_queue_response(exchange->connection, (unsigned)exchange->status, response);
    MHD_destroy_response(response);
    return queued;
}

bool exchange_client_left(Exchange *exchange) {
    pthread_mutex_lock(&exchange->mutex);
    struct pollfd watched = {.fd = exchange->socket, .events = POLLRDHUP};
    if (poll(&watched, 1, 0) > 0) exchange->abandoned = true;
    pthread_mutex_unlock(&exchange->mutex);
    return exchange->abandoned;
}
