/* Work that runs off the I/O threads. Each job has a thread, and their number is bounded. */
#pragma once

#include "server/http/exchange.h"

typedef struct Job Job;
typedef void JobFunction(Job *job);

struct Job {
    Exchange *exchange;
    JobFunction *run;
    Turn turn;
    double next_look; /* when to see again whether the client is still there */
};

/* False, with the problem set, if the server can take no more. */
bool job_start(Exchange *exchange, Priority priority, JobFunction *run, Problem *problem);

/* A call whose searches share the cores, and end when the client leaves or the server stops. */
Call job_call(Job *job);

bool job_should_stop(Job *job);
void job_count_nodes(void *job, uint64_t nodes);
