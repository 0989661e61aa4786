/* What the caller lends to one operation, and learns from it. */
#pragma once

#include "api/request.h"

typedef struct {
    const Settings *settings;
    Host host;
    /* Hears the JSON of each progress event, with the host's context. May be NULL. */
    void (*progress)(void *context, Span json);
    double arrived; /* by now_ms(): time limits run from here */

    uint64_t nodes;
    double queued_ms, budget_ms;
} Call;

/* The request's time limit or the server's, whichever is less. */
double call_budget(const Call *call, const Limits *limits);

/* Waits for a core, and returns the moment at which work must stop for the reply to be ready within
 * `budget_ms` of the request's arrival. */
double call_begin(Call *call, double budget_ms);

/* A hash table's size for so many nodes, or if that is 0, for so much time. */
size_t call_table_bytes(const Call *call, double nodes, double budget_ms);

/* budget_ms, used_ms and queued_ms */
void call_write_time(const Call *call, double budget_ms, Buffer *out);

/* Adds the time to an open object, closes it, sends it as progress, and frees it. */
void call_send_progress(const Call *call, Buffer *event);

/* Who a search reports to. */
typedef struct {
    const Request *request;
    const Call *call;
} Listener;
