#include "engine/analysis/occasion.h"

#include <math.h>

#include "engine/clock/stopwatch.h"
#include "engine/search/task.h"

bool question_is_in_range(const Position *position, const Limits *limits) {
    return position->size >= MIN_SIZE && position->size <= MAX_SIZE &&
           (unsigned)position->rule < RULE_COUNT && limits->nodes >= 0 &&
           (unsigned)limits->depth <= MAX_DEPTH;
}

Occasion occasion_complete(const Occasion *occasion) {
    Occasion whole = occasion ? *occasion : (Occasion){0};
    if (whole.asked_at == 0) whole.asked_at = now_ms();
    if (whole.most_ms == 0) whole.most_ms = INFINITY;
    return whole;
}

double occasion_budget(const Occasion *occasion, const Limits *limits) {
    return fmin(limits->has_time ? limits->time_ms : INFINITY, occasion->most_ms);
}

double occasion_begin(const Occasion *occasion, Effort *effort) {
    double deadline = occasion->asked_at + effort->budget_ms;
    if (occasion->reserves_reply_time) deadline -= fmin(1 + 0.02 * effort->budget_ms, 8);
    if (occasion->host.poll) occasion->host.poll(occasion->host.context, deadline);
    effort->queued_ms = now_ms() - occasion->asked_at;
    return deadline;
}
