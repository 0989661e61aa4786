/* Work that runs off the I/O threads. Each job has a thread; slots.h bounds their number.
 * A job bills its client as it runs, and waits without a core while the client's quota is spent.
 *
 * Ownership: a Job belongs to its thread. The helper threads of its search only read the fields
 * that are set when it starts. */
#pragma once

#include "server/http/exchange.h"

typedef struct Job Job;
typedef void JobFunction(Job *job);

struct Job {
    Exchange *exchange;
    JobFunction *run;
    Priority priority;
    Turn turn;
    Borrower borrower;
    bool was_revoked; /* it was ended because its client's name was removed */
    double next_look; /* when to see again whether the client is still there */
};

/* False, with the problem set, if no thread can be had. */
bool job_start(Exchange *exchange, Priority priority, JobFunction *run, Problem *problem);

/* Likewise for a request that is one job, and takes a slot for it. */
void job_start_in_slot(Exchange *exchange, Priority priority, JobFunction *run, Problem *problem);

/* Such a job calls this before it replies, so that a client's next request never finds its last one
 * in the way. If the job was cut short, the problem then says why. */
void job_leave(Job *job, Problem *problem);

/* A call whose searches share the cores, and end when the client leaves or the server stops. */
Call job_call(Job *job);

/* Gives up the core, and bills the client for the time so far. */
void job_rest(Job *job);

bool job_should_stop(Job *job);
void job_count_nodes(void *job, uint64_t nodes);
