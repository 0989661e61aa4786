#include "server/http/jobs.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/memory/budget.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/thread.h"
#include "server/http/slots.h"

#define LOOK_EVERY_MS 10.0
#define LOOK_FOR_CREDIT_EVERY_MS 25.0

enum {
    /* A thread's stack before it searches. A batch's also keeps some between its requests. */
    INTERACTIVE_JOB_BYTES = 256 << 10,
    BACKGROUND_JOB_BYTES = 512 << 10,
    HELPER_BYTES = 4 << 20,
    LOOK_FOR_MEMORY_MICROSECONDS = 2000,
};

/* Each thread, a job's or a helper's, works for one client all its life. */
static _Thread_local double billed_ms, next_helper_bill;

static void bill(const Job *job) {
    double cpu_ms = thread_cpu_ms();
    client_charge(job->exchange->client, cpu_ms - billed_ms);
    billed_ms = cpu_ms;
}

void job_rest(Job *job) {
    turn_leave(&job->turn);
    bill(job);
}

static void look_at_connection(Exchange *exchange) {
    exchange_client_left(exchange);
    exchange_heartbeat(exchange);
}

static bool is_cut(const Job *job) {
    return job->exchange->abandoned || job->exchange->server->cutting || job->was_revoked ||
           job->borrower.is_hurried;
}

bool job_should_stop(Job *job) {
    double now = now_ms();
    if (now >= job->next_look) {
        job->next_look = now + LOOK_EVERY_MS;
        bill(job);
        look_at_connection(job->exchange);
    }
    return is_cut(job);
}

static void wait_for_credit(Job *job, Credit needed, double until) {
    Client *client = job->exchange->client;
    job_rest(job);
    while (client_credit(client) < needed && !is_cut(job) && now_ms() < until) {
        usleep((unsigned)(1000 * fmax(fmin(until - now_ms(), LOOK_FOR_CREDIT_EVERY_MS), 0)));
        look_at_connection(job->exchange);
        job->was_revoked = client->is_revoked;
    }
    /* The waiting is free, or it could use up a small quota by itself. */
    billed_ms = job->turn.charged_ms = thread_cpu_ms();
}

static bool poll_job(void *context, double deadline) {
    Job *job = context;
    while (now_ms() < deadline) {
        if (job_should_stop(job)) return true;
        /* With no deadline, no search is running, and a batch may have a result to hand over. */
        if (job->exchange->client->is_spent && isfinite(deadline))
            wait_for_credit(job, CREDIT_TO_FINISH_A_SEARCH, deadline);
        else if (turn_take(&job->turn, fmin(deadline, job->next_look))) break;
    }
    return false;
}

static void pause_job(void *context) {
    Job *job = context;
    Client *client = job->exchange->client;
    job->was_revoked |= client->is_revoked;
    if (client_credit(client) < CREDIT_TO_CONTINUE_WORK)
        wait_for_credit(job, CREDIT_TO_CONTINUE_WORK, INFINITY);
}

static bool borrow_core(void *job) {
    if (((Job *)job)->exchange->client->is_spent || !memory_claim(HELPER_BYTES, NEED_LUXURY))
        return false;
    bool borrowed = cores_borrow(((Job *)job)->turn.cores);
    if (!borrowed) memory_release(HELPER_BYTES);
    return borrowed;
}

static bool core_is_wanted(void *context) {
    const Job *job = context;
    if (now_ms() >= next_helper_bill) {
        next_helper_bill = now_ms() + LOOK_EVERY_MS;
        bill(job);
    }
    return job->turn.cores->waiting_count > 0 || job->exchange->client->is_spent;
}

static void return_core(void *context) {
    Job *job = context;
    bill(job);
    cores_return(job->turn.cores);
    memory_release(HELPER_BYTES);
}

static size_t lend_memory(void *context, size_t wanted, size_t least, double deadline) {
    Job *job = context;
    LoanRequest request = {wanted, least, now_ms(), deadline};
    size_t lent = 0;
    for (bool should_wait; !(lent = loans_ask(&job->borrower, &request, now_ms(), &should_wait));) {
        if (!should_wait || job_should_stop(job)) {
            loans_withdraw(&job->borrower);
            return 0;
        }
        turn_leave(&job->turn);
        usleep(LOOK_FOR_MEMORY_MICROSECONDS);
    }
    if (!job->turn.running) poll_job(job, deadline);
    return lent;
}

static void return_memory(void *job, size_t bytes) { loans_repay(&((Job *)job)->borrower, bytes); }

void job_count_nodes(void *job, uint64_t nodes) {
    Exchange *exchange = ((Job *)job)->exchange;
    exchange->trace.nodes += nodes;
    exchange->server->metrics.nodes += nodes;
}

Call job_call(Job *job) {
    return (Call){
        .engine = job->exchange->server->engine,
        .settings = &job->exchange->server->options->settings,
        .host = {job, poll_job, borrow_core, core_is_wanted, return_core, lend_memory,
                 return_memory, pause_job},
        .arrived = job->exchange->arrived,
        .client = job->exchange->client->id,
    };
}

static size_t job_bytes(Priority priority) {
    return priority == PRIORITY_BACKGROUND ? BACKGROUND_JOB_BYTES : INTERACTIVE_JOB_BYTES;
}

/* A client's only job comes first, so that another's many cannot keep it out. */
static Need need_of_job(const Exchange *exchange, Priority priority) {
    if (exchange->client->slots == 1 && exchange->worker_count <= 1) return NEED_SMALL_BUFFER;
    return priority == PRIORITY_BACKGROUND ? NEED_LARGE_SEARCH : NEED_THREAD;
}

static void end_job(Job *job) {
    Server *server = job->exchange->server;
    turn_destroy(&job->turn);
    exchange_release(job->exchange);
    memory_release(job_bytes(job->priority));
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
    Job *job = malloc(sizeof *job);
    if (!job || !memory_claim(job_bytes(priority), need_of_job(exchange, priority))) {
        free(job);
        return problem_out_of_memory(problem);
    }
    *job = (Job){
        .exchange = exchange,
        .run = run,
        .priority = priority,
        .borrower = {&exchange->client->debt, .is_interactive = priority == PRIORITY_INTERACTIVE}};
    turn_init(&job->turn, &exchange->client->account, priority);
    exchange_retain(exchange);
    exchange->server->jobs++;
    pthread_t thread;
    if (thread_start(&thread, job_main, job)) return pthread_detach(thread) == 0;
    end_job(job);
    return problem_set(problem, PROBLEM_BUSY, NULL,
                       "The system refused the server another thread; try again in a second.");
}

void job_start_in_slot(Exchange *exchange, Priority priority, JobFunction *run, Problem *problem) {
    if (exchange_find_client(exchange, problem) && slot_take(exchange, priority, true, problem) &&
        !job_start(exchange, priority, run, problem))
        slot_release(exchange, priority);
}

void job_leave(Job *job, Problem *problem) {
    job_rest(job);
    slot_release(job->exchange, job->priority);
    if (job->was_revoked) {
        problem->kind = PROBLEM_NONE;
        client_refuse_as_revoked(problem);
    }
    exchange_explain_cut(job->exchange, problem);
}
