#include "api/call.h"

#include "api/writer.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/table.h"

double call_budget(const Call *call, const Limits *limits) {
    return fmin(limits->has_time ? limits->time_ms : INFINITY, call->settings->max_search_ms);
}

double call_begin(Call *call, double budget_ms) {
    /* The reserve pays for waking up, freeing the hash table and writing the reply. */
    double deadline = call->arrived + budget_ms - fmin(1 + 0.02 * budget_ms, 8);
    if (call->host.poll) call->host.poll(call->host.context, deadline);
    call->budget_ms = budget_ms;
    call->queued_ms = now_ms() - call->arrived;
    return deadline;
}

size_t call_table_bytes(const Call *call, double nodes, double budget_ms) {
    return table_bytes_for(nodes > 0 ? nodes : budget_ms * EXPECTED_NODES_PER_MS,
                           (size_t)call->settings->hash_mb << 20);
}

void call_write_time(const Call *call, double budget_ms, Buffer *out) {
    write_number(out, "budget_ms", budget_ms, 3);
    write_number(out, "used_ms", now_ms() - call->arrived, 3);
    write_number(out, "queued_ms", call->queued_ms, 3);
}

void call_send_progress(const Call *call, Buffer *event) {
    write_number(event, "used_ms", now_ms() - call->arrived, 3);
    write_close_object(event);
    if (!event->failed) call->progress(call->host.context, buffer_span(event));
    buffer_free(event);
}
