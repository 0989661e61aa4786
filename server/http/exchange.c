#include "server/http/exchange.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>

#include "api/memory/budget.h"
#include "engine/clock/stopwatch.h"
#include "server/http/headers.h"

enum {
    STREAM_BACKLOG_BYTES = 256 << 10,
    STREAM_BLOCK_BYTES = 32 << 10,
    HEARTBEAT_MS = 2000,
    FREE_BODY_BYTES = 16 << 10,
    LEAST_BYTES_TO_COMPRESS = 1 << 10,
    CLIENT_LEFT = 499,
};

Exchange *exchange_create(Server *server, struct MHD_Connection *connection) {
    Peer *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    Exchange *exchange = peer ? calloc(1, sizeof *exchange) : NULL;
    if (!exchange) return NULL;
    exchange->server = server;
    exchange->connection = connection;
    exchange->arrived = now_ms();
    exchange->references = 1;
    exchange->peer = peer;
    exchange->socket = peer->socket;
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
    json_decref((json_t *)exchange->envelope.query);
    exchange_drop_body(exchange);
    buffer_free(&exchange->header_list);
    buffer_free(&exchange->warnings.sentences);
    buffer_free(&exchange->out);
    gzip_close(exchange->gzip);
    client_release(exchange->client);
    pthread_mutex_destroy(&exchange->mutex);
    pthread_cond_destroy(&exchange->drained);
    free(exchange);
    server->exchanges--;
}

static void record(Exchange *exchange, int status) {
    trace_record(&exchange->trace, exchange->server, exchange->route,
                 exchange->abandoned ? CLIENT_LEFT : status, exchange->arrived);
}

void exchange_close(Exchange *exchange) {
    record(exchange, CLIENT_LEFT);
    exchange->peer->was_served = true;
    exchange_await_client(exchange);
    pthread_mutex_lock(&exchange->mutex);
    exchange->socket = -1;
    exchange->abandoned = true;
    pthread_mutex_unlock(&exchange->mutex);
    exchange_release(exchange);
}

static void sleep_until_woken(Exchange *exchange) {
    exchange->peer->deadline = INFINITY;
    exchange->suspended = true;
    MHD_suspend_connection(exchange->connection);
}

static void wake(Exchange *exchange) {
    if (exchange->suspended) MHD_resume_connection(exchange->connection);
    exchange->suspended = false;
}

/* Leaves the body as it is, if memory is short. */
static bool compress_body(Buffer *body) {
    Gzip *gzip = gzip_open();
    if (!gzip) return false;
    Buffer packed = {0};
    gzip_append(gzip, buffer_span(body), true, &packed);
    gzip_close(gzip);
    bool is_whole = !packed.failed;
    buffer_free(is_whole ? body : &packed);
    if (is_whole) *body = packed;
    return is_whole;
}

static void set_reply(Exchange *exchange, int status, const char *content_type,
                      int retry_after_seconds, Buffer *body) {
    bool is_gzipped =
        exchange->accepts_gzip && body->length >= LEAST_BYTES_TO_COMPRESS && compress_body(body);
    pthread_mutex_lock(&exchange->mutex);
    exchange->status = status;
    exchange->content_type = content_type;
    exchange->retry_after_seconds = retry_after_seconds;
    exchange->is_gzipped = is_gzipped;
    exchange->streams = false;
    exchange->out = *body;
    *body = (Buffer){0};
    wake(exchange);
    pthread_mutex_unlock(&exchange->mutex);
}

void exchange_refuse(Exchange *exchange, const Problem *problem) {
    Buffer body = problem_as_json(problem, buffer_span(&exchange->request.id));
    buffer_append_text(&body, "\n");
    exchange->server->metrics.shed +=
        problem->kind == PROBLEM_BUSY || problem->kind == PROBLEM_OUT_OF_MEMORY;
    set_reply(exchange, problem_status(problem), "application/problem+json",
              problem->retry_after_seconds, &body);
}

void exchange_answer(Exchange *exchange, int status, const char *content_type, Buffer *body) {
    if (!body->failed) {
        set_reply(exchange, status, content_type, 0, body);
        return;
    }
    buffer_free(body);
    Problem problem = {0};
    problem_out_of_memory(&problem);
    exchange_refuse(exchange, &problem);
}

void exchange_explain_cut(const Exchange *exchange, Problem *problem) {
    if (problem->kind != PROBLEM_STOPPING || !exchange->abandoned) return;
    problem->kind = PROBLEM_NONE;
    problem_set(problem, PROBLEM_CLIENT_CLOSED, NULL,
                "The work was cancelled because the client closed its side of the connection; keep "
                "it open until the reply has come.");
}

void exchange_open_stream(Exchange *exchange, const char *content_type) {
    exchange->gzip = exchange->accepts_gzip ? gzip_open() : NULL;
    pthread_mutex_lock(&exchange->mutex);
    exchange->status = MHD_HTTP_OK;
    exchange->content_type = content_type;
    exchange->is_gzipped = exchange->gzip != NULL;
    exchange->streams = true;
    exchange->last_write = now_ms();
    wake(exchange);
    pthread_mutex_unlock(&exchange->mutex);
}

static void append_to_stream(Exchange *exchange, Span bytes, bool ends) {
    Buffer packed = {0};
    if (exchange->gzip) {
        gzip_append(exchange->gzip, bytes, ends, &packed);
        bytes = buffer_span(&packed);
    }
    pthread_mutex_lock(&exchange->mutex);
    if (exchange->out_sent > exchange->out.length / 2) {
        buffer_drop_front(&exchange->out, exchange->out_sent);
        exchange->out_sent = 0;
    }
    exchange->out.failed |= packed.failed;
    buffer_append(&exchange->out, bytes.data, bytes.length);
    exchange->stream_ended = ends;
    exchange->last_write = now_ms();
    wake(exchange);
    pthread_mutex_unlock(&exchange->mutex);
    buffer_free(&packed);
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
    exchange_await_client(exchange);
    if (!count && exchange->out.failed) result = MHD_CONTENT_READER_END_WITH_ERROR;
    else if (!count && exchange->stream_ended) result = MHD_CONTENT_READER_END_OF_STREAM;
    else if (!count) sleep_until_woken(exchange);
    pthread_cond_broadcast(&exchange->drained);
    pthread_mutex_unlock(&exchange->mutex);
    if (result == MHD_CONTENT_READER_END_OF_STREAM) record(exchange, MHD_HTTP_OK);
    return result;
}

bool exchange_find_client(Exchange *exchange, Problem *problem) {
    if (!exchange->client) exchange->client = exchange->trace.named_client;
    if (!exchange->client)
        exchange->client = clients_at_address(
            &exchange->server->clients,
            MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                ->client_addr);
    return exchange->client || problem_out_of_memory(problem);
}

const char *exchange_header(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

typedef struct {
    const char *name;
    Buffer *joined;
} ListReader;

static enum MHD_Result join_line(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    ListReader *reader = context;
    if (value && text_is(span_of(name), reader->name))
        buffer_printf(reader->joined, "%s%s", reader->joined->length ? ", " : "", value);
    return MHD_YES;
}

const char *exchange_header_list(Exchange *exchange, const char *name) {
    const char *first = exchange_header(exchange, name);
    if (!first) return NULL;
    Buffer *joined = &exchange->header_list;
    joined->length = 0;
    MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, join_line,
                              &(ListReader){name, joined});
    buffer_append(joined, "", 1);
    return joined->failed ? first : joined->data;
}

/* Ordinary requests are never refused because of other people's batches. */
static size_t budgeted(size_t length) { return length > FREE_BODY_BYTES ? length : 0; }

void exchange_add_to_body(Exchange *exchange, Span bytes) {
    if (budgeted(exchange->body.length + bytes.length) &&
        !exchange_find_client(exchange, &exchange->refusal))
        return;
    Server *server = exchange->server;
    size_t before = budgeted(exchange->body.length);
    buffer_append(&exchange->body, bytes.data, bytes.length);
    size_t added = budgeted(exchange->body.length) - before;
    if (exchange->body.failed) problem_out_of_memory(&exchange->refusal);
    if (!added) return;
    size_t held = atomic_fetch_add(&server->upload_bytes, added) + added;
    size_t most = (size_t)server->options->max_upload_mb << 20;
    /* A batch that waits for its client's limits keeps its body, perhaps for days. */
    Client *client = exchange->client;
    size_t own = atomic_fetch_add(&client->upload_bytes, added) + added;
    if (client->name[0] && own > most / 2 && own > exchange->body.length)
        problem_set(&exchange->refusal, PROBLEM_OVER_LIMIT, NULL,
                    "%s holds its share of the uploads; try again when one has ended.",
                    client->name);
    /* A little is kept back for the clients that hold next to nothing. */
    if (held > most + (own <= most / 64 ? most / 16 : 0))
        problem_set(&exchange->refusal, PROBLEM_BUSY, NULL,
                    "The server holds too many uploads; try again in a second.");
    if (!memory_room(NEED_INTAKE)) problem_out_of_memory(&exchange->refusal);
}

void exchange_drop_body(Exchange *exchange) {
    size_t held = budgeted(exchange->body.length);
    exchange->server->upload_bytes -= held;
    if (exchange->client) exchange->client->upload_bytes -= held;
    buffer_free(&exchange->body);
}

void exchange_await_client(Exchange *exchange) {
    exchange->peer->deadline = now_ms() + exchange->server->options->client_timeout_ms;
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
    ReplyHead head = {
        .status = exchange->status,
        .content_type = exchange->content_type,
        .allowed_origin = exchange->allowed_origin,
        .asked_headers = exchange->is_preflight
                             ? exchange_header_list(exchange, "Access-Control-Request-Headers")
                             : NULL,
        .request_id = exchange->trace.id,
        .warnings = &exchange->warnings,
        .route = exchange->route,
        .retry_after_seconds = exchange->retry_after_seconds,
        .streams = exchange->streams,
        .is_gzipped = exchange->is_gzipped,
        .closes = exchange->server->stopping || exchange->peer->excess,
    };
    headers_add(&head, response);
    exchange_await_client(exchange);
    if (!exchange->streams) record(exchange, exchange->status);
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
