#include "api/operation.h"

#include "api/names.h"
#include "api/op_move.h"
#include "api/reply.h"
#include "api/version.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/search.h"

bool operation_searches(const Request *request) {
    return request->engine == ENGINE_SEARCH && request->game.outcome.status == STATUS_ONGOING;
}

double call_begin(Call *call, double budget_ms) {
    /* The reserve pays for waking up, freeing the hash table and writing the reply. */
    double deadline = call->arrived + budget_ms - fmin(1 + 0.02 * budget_ms, 8);
    if (call->host.poll) call->host.poll(call->host.context, deadline);
    call->queued_ms = now_ms() - call->arrived;
    return deadline;
}

bool operation_run(const Request *request, Call *call, Buffer *out, Problem *problem) {
    reply_heading(out, request);
    bool done = op_move(request, call, out);
    return (done && !out->failed) || problem_out_of_memory(problem);
}

static void write_names(Buffer *out, const char *key, const char *const *names) {
    write_open_array(out, key);
    for (; *names; names++) write_string(out, NULL, *names);
    write_close_array(out);
}

void operation_info(const Settings *settings, Buffer *out) {
    write_open_object(out, NULL);
    write_string(out, "name", "gomokud");
    write_string(out, "version", GOMOKUD_VERSION);
    write_raw(out, "warnings", span_of("[]"));
    write_names(out, "rules", rule_names);
    write_names(out, "engines", engine_names);
    write_names(out, "grids", grid_names);
    write_string(out, "cpu_path", "portable");
    write_open_object(out, "limits");
    write_integer(out, "min_size", MIN_SIZE);
    write_integer(out, "max_size", MAX_SIZE);
    write_integer(out, "max_request_bytes", MAX_REQUEST_BYTES);
    write_number(out, "max_search_ms", settings->max_search_ms, 3);
    write_integer(out, "max_depth", MAX_DEPTH);
    write_close_object(out);
    write_close_object(out);
}
