#include "server/http/exchange.h"

#include <poll.h>
#include <stdlib.h>

#include "engine/clock/stopwatch.h"
#include "server/http/routes.h"

enum { STREAM_BACKLOG_BYTES = 256 << 10, STREAM_BLOCK_BYTES = 32 << 10, HEARTBEAT_MS = 2000 };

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
    condition_init(&exchange->drained);
    server->exchanges++;
    return exchange;
}

void exchange_retain(Exchange *exchange) { exchange->references++; }

void exchange_release(Exchange *exchange) {
    if (--exchange->references) return;
    Server *server = exchange->server;
    request_free(&exchange->request);
    batch_free(exchange->batch);
    exchange_drop_body(exchange);
    buffer_free(&exchange->out);
    pthread_mutex_destroy(&exchange->mutex);
    pthread_cond_destroy(&exchange->drained);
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

static void sleep_until_woken(Exchange *exchange) {
    exchange->suspended = true;
    MHD_suspend_connection(exchange->connection);
}

static void wake(Exchange *exchange) {
    if (exchange->suspended) MHD_resume_connection(exchange->connection);
    exchange->suspended = false;
}

void exchange_answer(Exchange *exchange, int status, const char *content_type, Buffer *body) {
    pthread_mutex_lock(&exchange->mutex);
    exchange->status = status;
    exchange->content_type = content_type;
    exchange->streams = false;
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

void exchange_open_stream(Exchange *exchange, const char *content_type) {
    exchange->status = MHD_HTTP_OK;
    exchange->content_type = content_type;
    exchange->streams = true;
    exchange->last_write = now_ms();
}

static void append_to_stream(Exchange *exchange, Span bytes, bool ends) {
    pthread_mutex_lock(&exchange->mutex);
    if (exchange->out_sent > exchange->out.length / 2) {
        buffer_drop_front(&exchange->out, exchange->out_sent);
        exchange->out_sent = 0;
    }
    buffer_append(&exchange->out, bytes.data, bytes.length);
    exchange->stream_ended = ends;
    exchange->last_write = now_ms();
    wake(exchange);
    pthread_mutex_unlock(&exchange->mutex);
}

void exchange_write(Exchange *exchange, Span bytes) { append_to_stream(exchange, bytes, false); }
void exchange_end_stream(Exchange *exchange, Span last) { append_to_stream(exchange, last, true); }

static bool is_backed_up(const Exchange *exchange) {
    return exchange->out.length - exchange->out_sent >= STREAM_BACKLOG_BYTES;
}

bool exchange_has_room(Exchange *exchange, double until) {
    pthread_mutex_lock(&exchange->mutex);
    if (is_backed_up(exchange) && until > 0)
        condition_wait_until(&exchange->drained, &exchange->mutex, until);
    bool room = !is_backed_up(exchange);
    pthread_mutex_unlock(&exchange->mutex);
    return room;
}

/* An event stream has one job, so its last_write needs no lock here. */
void exchange_heartbeat(Exchange *exchange) {
    if (exchange->sends_events && now_ms() > exchange->last_write + HEARTBEAT_MS)
        exchange_write(exchange, span_of(": still working\n\n"));
}

static ssize_t read_stream(void *context, uint64_t position, char *bytes, size_t room) {
    (void)position;
    Exchange *exchange = context;
    pthread_mutex_lock(&exchange->mutex);
    Span waiting = span_from(buffer_span(&exchange->out), exchange->out_sent);
    size_t count = waiting.length < room ? waiting.length : room;
    memcpy(bytes, waiting.data, count);
    exchange->out_sent += count;
    ssize_t result = (ssize_t)count;
    if (exchange->out.failed) result = MHD_CONTENT_READER_END_WITH_ERROR;
    else if (!count && exchange->stream_ended) result = MHD_CONTENT_READER_END_OF_STREAM;
    else if (!count) sleep_until_woken(exchange);
    pthread_cond_broadcast(&exchange->drained);
    pthread_mutex_unlock(&exchange->mutex);
    return result;
}

const char *exchange_header(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

void exchange_drop_body(Exchange *exchange) { buffer_free(&exchange->body); }

static void add_headers(const Exchange *exchange, struct MHD_Response *response) {
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, exchange->content_type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (exchange->streams) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache, no-transform");
        MHD_add_response_header(response, "X-Accel-Buffering", "no");
    }
    if (exchange->status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, route_methods(exchange->route));
    if (exchange->status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, "1");
}

enum MHD_Result exchange_send(Exchange *exchange) {
    pthread_mutex_lock(&exchange->mutex);
    bool ready = exchange->status != 0;
    if (!ready) sleep_until_woken(exchange);
    pthread_mutex_unlock(&exchange->mutex);
    if (!ready) return MHD_YES;

    /* The exchange, and so the body, lives until the reply has been sent. */
    struct MHD_Response *response =
        exchange->streams ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES,
                                                              read_stream, exchange, NULL)
                          : MHD_create_response_from_buffer(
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
