#include "api/operations/call.h"

#include "api/text/writer.h"
#include "engine/clock/stopwatch.h"

Occasion call_occasion(const Call *call) {
    return (Occasion){.host = call->host,
                      .asked_at = call->arrived,
                      .most_ms = call->settings->max_search_ms,
                      .reserves_reply_time = true,
                      .client = call->client};
}

void call_write_time(const Call *call, Buffer *out) {
    write_number(out, "used_ms", now_ms() - call->arrived, 3);
    write_number(out, "queued_ms", call->effort.queued_ms, 3);
}
