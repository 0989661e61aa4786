/* One request and its reply.
 *
 * Ownership: the connection holds one reference and each job another; the last frees it.
 * Locks: while a job runs, `mutex` guards the fields below it. The rest belong to the I/O thread
 * until the job starts, and are read-only afterwards. */
#pragma once

#include "api/batch/batch.h"
#include "api/operations/read.h"
#include "server/http/gzip.h"
#include "server/http/trace.h"

struct Exchange {
    Server *server;
    struct MHD_Connection *connection;
    const Route *route; /* NULL if no route has this path */
    double arrived;
    Peer *peer; /* only for the I/O thread */
    Trace trace;
    Client *client;             /* NULL until exchange_find_client() */
    const char *allowed_origin; /* NULL unless a page that may call the server sent this */
    bool is_preflight, dispatched, accepts_gzip;
    size_t max_body, received;
    Problem refusal;    /* found before the body ended; the rest of the body is dropped */
    Buffer header_list; /* for exchange_header_list() */
    Buffer body;
    Request request;
    bool sends_events, draws;
    Envelope envelope;    /* the exchange owns its query */
    const Report *report; /* NULL for one JSON reply */
    int form;             /* of a conversion: a TreeForm */
    Warnings warnings;    /* for the reply's headers; set before the reply is */
    Batch *batch;
    Span unread;             /* of the body; under the batch's input lock */
    atomic_int worker_count; /* these two change only under the lock of the server's batches */
    Exchange *_Atomic next_batch;
    Gzip *gzip; /* of a stream, which has one writer at a time; may be NULL */
    atomic_int references;
    atomic_bool abandoned; /* the client has gone */

    pthread_mutex_t mutex;
    int socket; /* -1 once libmicrohttpd may have closed it */
    pthread_cond_t drained;
    bool suspended, streams, stream_ended, is_gzipped;
    int status, retry_after_seconds;
    const char *content_type;
    Buffer out;
    size_t out_sent;
    double last_write;
};

Exchange *exchange_create(Server *server, struct MHD_Connection *connection);
void exchange_retain(Exchange *exchange);
void exchange_release(Exchange *exchange);

/* The connection is done with the exchange. */
void exchange_close(Exchange *exchange);

/* Sets the reply, from either side, and wakes the connection if it waits. Takes `body`. */
void exchange_answer(Exchange *exchange, int status, const char *content_type, Buffer *body);
void exchange_refuse(Exchange *exchange, const Problem *problem);

/* Replaces a problem that says only that work was cancelled with one that says why. */
void exchange_explain_cut(const Exchange *exchange, Problem *problem);

/* A streamed reply, from either side. Until the handler returns, exchange_refuse() can still
 * replace it. */
void exchange_open_stream(Exchange *exchange, const char *content_type);
void exchange_write(Exchange *exchange, Span bytes);
void exchange_end_stream(Exchange *exchange, Span last);

/* Whether the client has read most of what was written. Waits for that until `until`. */
bool exchange_has_room(Exchange *exchange, double until);

/* Keeps a quiet event stream from looking dead to proxies. */
void exchange_heartbeat(Exchange *exchange);

/* Sets `client`. Only for the I/O thread. */
bool exchange_find_client(Exchange *exchange, Problem *problem);

/* A request header, or NULL. Only for the I/O thread. */
const char *exchange_header(const Exchange *exchange, const char *name);

/* Likewise, all the lines of a header that is a list, or only the first if memory is short. It
 * lasts until the next call. */
const char *exchange_header_list(Exchange *exchange, const char *name);

/* Bodies count against the server's limits on uploads and on memory; past them, this sets the
 * refusal. */
void exchange_add_to_body(Exchange *exchange, Span bytes);
void exchange_drop_body(Exchange *exchange);

/* On the I/O thread: it is the client's turn, and its time starts now. */
void exchange_await_client(Exchange *exchange);

/* On the I/O thread: sends the reply, or puts the connection to sleep until there is one. */
enum MHD_Result exchange_send(Exchange *exchange);

/* libmicrohttpd does not watch a sleeping connection, so the job asks the socket. */
bool exchange_client_left(Exchange *exchange);
