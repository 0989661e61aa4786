/* Runs a request and writes its reply. HTTP and the command line both come through here. */
#pragma once

#include "api/request.h"
#include "engine/search/meter.h"

/* What the caller lends to one operation, and learns from it. */
typedef struct {
    const Settings *settings;
    Host host;
    double arrived; /* by now_ms(): time limits run from here */

    uint64_t nodes;
    double queued_ms;
} Call;

/* False if the reply costs only microseconds. */
bool operation_searches(const Request *request);

/* Appends the reply's fields to an object that the caller opens and closes. */
bool operation_run(const Request *request, Call *call, Buffer *out, Problem *problem);

/* The body of /v1/info. */
void operation_info(const Settings *settings, Buffer *out);

/* For the operations: waits for a core, and returns the moment at which work must stop for the
 * reply to be ready within `budget_ms` of the request's arrival. */
double call_begin(Call *call, double budget_ms);
