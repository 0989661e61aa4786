#include "server/http/jobs.h"

#include <math.h>
#include <stdlib.h>

#include "engine/clock/stopwatch.h"

#define LOOK_EVERY_MS 10.0
enum { JOB_STACK_BYTES = 8 << 20 };

static bool should_stop(Job *job, double now) {
    Exchange *exchange = job->exchange;
    if (now >= job->next_look) {
        job->next_look = now + LOOK_EVERY_MS;
        exchange_client_left(exchange);
    }
    return exchange->abandoned || exchange->server->stopping;
}

static bool poll_job(void *context, double deadline) {
    Job *job = context;
    for (double now; (now = now_ms()) < deadline;) {
        if (should_stop(job, now)) return true;
        if (turn_take(&job->turn, fmin(deadline, job->next_look))) break;
    }
    return false;
}

static bool borrow_core(void *job) { return cores_borrow(((Job *)job)->turn.cores); }
static bool core_is_wanted(void *job) { return ((Job *)job)->turn.cores->waiting_count > 0; }
static void return_core(void *job) { cores_return(((Job *)job)->turn.cores); }

Call job_call(Job *job) {
    return (Call){
        .settings = &job->exchange->server->options->settings,
        .host = {job, poll_job, borrow_core, core_is_wanted, return_core},
        .arrived = job->exchange->arrived,
    };
}

static void end_job(Job *job) {
    Server *server = job->exchange->server;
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

static bool start_thread(Job *job) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, JOB_STACK_BYTES);
    bool started = pthread_create(&thread, &attributes, job_main, job) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bool job_start(Exchange *exchange, Priority priority, JobFunction *run, Problem *problem) {
    Server *server = exchange->server;
    Job *job = malloc(sizeof *job);
    if (!job) return problem_out_of_memory(problem);
    *job = (Job){.exchange = exchange, .run = run};
    turn_init(&job->turn, &server->cores, priority);
    exchange_retain(exchange);
    bool admitted = ++server->jobs <= server->options->max_searches && !server->stopping;
    if (admitted && start_thread(job)) return true;
    end_job(job);
    return problem_set(problem, PROBLEM_BUSY, NULL,
                       "The server has no room for another search; try again in a second.");
}
