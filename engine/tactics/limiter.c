#include "engine/tactics/limiter.h"

#include "engine/clock/stopwatch.h"

static void plan_next_poll(Limiter *limiter) {
    uint64_t next = limiter->nodes + NODES_PER_POLL;
    limiter->next_poll = next < limiter->node_limit ? next : limiter->node_limit;
}

Limiter limiter_start(const Host *host, double deadline, uint64_t node_limit) {
    Limiter limiter = {
        .host = host, .deadline = deadline, .node_limit = node_limit ? node_limit : UINT64_MAX};
    /* The first stretch runs unasked, so that even a late search sees the simplest tactics. */
    plan_next_poll(&limiter);
    return limiter;
}

bool limiter_poll(Limiter *limiter) {
    if (limiter->stop) return true;
    const Host *host = limiter->host;
    if (limiter->nodes >= limiter->node_limit) limiter->stop = STOP_NODES;
    else if (host && host->poll && host->poll(host->context, limiter->deadline))
        limiter->stop = STOP_CANCELLED;
    else if (now_ms() >= limiter->deadline) limiter->stop = STOP_TIME;
    else if (limiter->step_reached && *limiter->step_reached >= limiter->step)
        limiter->stop = STOP_DEPTH;
    else plan_next_poll(limiter);
    return limiter->stop != STOP_NONE;
}

uint64_t limiter_narrow(Limiter *limiter, uint64_t nodes) {
    uint64_t limit = limiter->node_limit;
    if (nodes < limit - limiter->nodes) limiter->node_limit = limiter->nodes + nodes;
    if (limiter->next_poll > limiter->node_limit) limiter->next_poll = limiter->node_limit;
    return limit;
}

void limiter_widen(Limiter *limiter, uint64_t limit) {
    limiter->node_limit = limit;
    if (limiter->stop == STOP_NODES && limiter->nodes < limit) limiter->stop = STOP_NONE;
}
