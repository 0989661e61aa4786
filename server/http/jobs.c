#include "server/http/jobs.h"

#include <math.h>
#include <stdlib.h>

#include "engine/clock/stopwatch.h"
#include "engine/search/thread.h"

#define LOOK_EVERY_MS 10.0

bool job_should_stop(Job *job) {
    double now = now_ms();
    Exchange *exchange = job->exchange;
    if (now >= job->next_look) {
        job->next_look = now + LOOK_EVERY_MS;
        exchange_client_left(exchange);
        exchange_heartbeat(exchange);
    }
    return exchange->abandoned || exchange->server->cutting;
}

static bool poll_job(void *context, double deadline) {
    Job *job = context;
    while (now_ms() < deadline) {
        if (job_should_stop(job)) return true;
        if (turn_take(&job->turn, fmin(deadline, job->next_look))) break;
    }
    return false;
}

static bool borrow_core(void *job) { return cores_borrow(((Job *)job)->turn.cores); }
static bool core_is_wanted(void *job) { return ((Job *)job)->turn.cores->waiting_count > 0; }
static void return_core(void *job) { cores_return(((Job *)job)->turn.cores); }

void job_count_nodes(void *job, uint64_t nodes) {
    Exchange *exchange = ((Job *)job)->exchange;
    exchange->trace.nodes += nodes;
    exchange->server->metrics.nodes += nodes;
}

Call job_call(Job *job) {
    return (Call){
        .engine = job->exchange->server->engine,
        .settings = &job->exchange->server->options->settings,
        .host = {job, poll_job, borrow_core, core_is_wanted, return_core},
        .arrived = job->exchange->arrived,
    };
}

static void end_job(Job *job) {
    Server *server = job->exchange->server;
    server->background_jobs -= job->turn.priority == PRIORITY_BACKGROUND;
    turn_destroy(&job->turn);
    exchange_release(job->exchange);
    free(job);
    server->jobs--;
}

static void *job_main(void *argument) {
    Job *job = argument;
    job->run(job);
    end_job(job);
    return NULL;
}

bool job_start(Exchange *exchange, Priority priority, JobFunction *run, Problem *problem) {
    Server *server = exchange->server;
    Job *job = malloc(sizeof *job);
    if (!job) return problem_out_of_memory(problem);
    *job = (Job){.exchange = exchange, .run = run};
    turn_init(&job->turn, &server->cores, priority);
    exchange_retain(exchange);
    int most = server->options->max_searches;
    bool admitted = ++server->jobs <= most && !server->stopping;
    /* Batches and reviews may take only half the places, so that moves still get in. */
    if (priority == PRIORITY_BACKGROUND && ++server->background_jobs > (most + 1) / 2)
        admitted = false;
    pthread_t thread;
    if (admitted && thread_start(&thread, job_main, job)) return pthread_detach(thread) == 0;
    end_job(job);
    if (server->stopping) return problem_stopping(problem);
    return problem_set(problem, PROBLEM_BUSY, NULL,
                       "The server has no room for another search; try again in a second.");
}
