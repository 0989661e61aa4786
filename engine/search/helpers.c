#include "engine/search/helpers.h"

#include "engine/clock/stopwatch.h"
#include "engine/search/root_proof.h"
#include "engine/search/thread.h"

static void report_nodes(Helper *helper) {
    helper->team->nodes += helper->limiter->nodes - helper->nodes_reported;
    helper->nodes_reported = helper->limiter->nodes;
}

static bool should_end(void *context, double deadline) {
    (void)deadline;
    Helper *helper = context;
    const Host *host = helper->team->task->host;
    report_nodes(helper);
    return helper->team->done ||
           (host && host->core_is_wanted && host->core_is_wanted(host->context));
}

static void return_core(const Host *host) {
    if (host && host->return_core) host->return_core(host->context);
}

static void work_together(Helpers *team, Root *root, int step, void (*work)(Root *)) {
    Limiter *limiter = &root->searcher.limiter;
    root->searcher.claims = &team->claims;
    limiter->step_reached = &team->standings.step;
    limiter->step = step;
    work(root);
    limiter->step_reached = NULL;
    root->searcher.claims = NULL;
    standings_exchange(&team->standings, root, limiter->stop ? 0 : step);
    if (limiter->stop == STOP_DEPTH) limiter->stop = STOP_NONE;
}

void helpers_iterate(Helpers *team, Root *root) {
    work_together(team, root, step_of_iteration(root->depth + 1), root_deepen);
    if (root_proof_is_due(root)) work_together(team, root, step_of_proof(root->depth), root_prove);
}

static void *helper_main(void *argument) {
    Helper *helper = argument;
    const SearchTask *task = helper->team->task;
    Host host = {.context = helper, .poll = should_end};
    uint64_t share = task->limits.nodes / (uint64_t)task->threads;
    Root *root = root_create(task, limiter_start(&host, task->limits.deadline, share));
    if (root) {
        helper->limiter = &root->searcher.limiter;
        while (root->depth < limits_last_depth(&task->limits) && !helper->limiter->stop &&
               !root_is_proven(root))
            helpers_iterate(helper->team, root);
        report_nodes(helper);
        root_destroy(root);
    }
    helper->cpu_ms = thread_cpu_ms();
    return_core(task->host);
    return NULL;
}

void helpers_start(Helpers *team, const SearchTask *task) {
    team->task = task;
    atomic_init(&team->done, false);
    atomic_init(&team->nodes, 0);
    team->count = 0;
    standings_init(&team->standings);
    if (task->limits.nodes && task->limits.nodes < (uint64_t)task->threads) return;
    const Host *host = task->host;
    while (team->count < min_int(task->threads, MAX_THREADS) - 1) {
        if (host && host->borrow_core && !host->borrow_core(host->context)) break;
        Helper *helper = &team->members[team->count];
        *helper = (Helper){.team = team};
        if (!thread_start(&helper->thread, helper_main, helper)) {
            return_core(host);
            break;
        }
        team->count++;
    }
}

double helpers_finish(Helpers *team, Root *root) {
    double cpu_ms = 0;
    team->done = true;
    for (int i = 0; i < team->count; i++) {
        pthread_join(team->members[i].thread, NULL);
        cpu_ms += team->members[i].cpu_ms;
    }
    if (team->count) standings_exchange(&team->standings, root, 0);
    standings_destroy(&team->standings);
    return cpu_ms;
}
