#include "server/http/serve.h"

#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "api/memory/budget.h"
#include "api/version.h"
#include "engine/board/random.h"
#include "engine/clock/stopwatch.h"
#include "server/http/batch_workers.h"
#include "server/http/connection.h"
#include "server/http/listener.h"
#include "server/message.h"

enum {
    SWEEP_EVERY_MS = 100,
    TEND_EVERY_MS = 10,
    DRAIN_STEP_MS = 2,
    LINGER_MS = 30,
    SEND_RESERVE_MS = 500,
    SPARE_FILES = 64
};

static void reload_tokens(Server *server) {
    const char *path = server->options->token_file;
    Problem problem = {0};
    if (!path) fputs("gomokud: SIGHUP changes nothing without a --token-file\n", stderr);
    else if (clients_load(&server->clients, path, &problem)) message_print("read %s again", path);
    else fprintf(stderr, "gomokud: the old tokens stay in force: %s\n", problem.detail);
}

static bool stop_signal_comes(Server *server, const sigset_t *signals, long milliseconds) {
    int number = sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = milliseconds * 1000000});
    if (number == SIGHUP) reload_tokens(server);
    return number > 0 && number != SIGHUP;
}

/* glibc keeps small blocks that were freed, in an arena for each thread, and the budget does not
 * count those. Giving them back holds up other threads, so it is done only where it matters. `peak`
 * is the most in use since the last time. */
static void trim_heap(size_t *peak, size_t budget) {
    size_t used = memory_used();
    if (used > *peak) *peak = used;
    if (*peak < budget / 4 || *peak - used < budget / 16) return;
    *peak = used;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void run_until_stopped(Server *server, const sigset_t *signals) {
    size_t peak = 0;
    for (double next_sweep = 0; !stop_signal_comes(
             server, signals, server->batches.first ? TEND_EVERY_MS : SWEEP_EVERY_MS);) {
        batch_workers_tend(server);
        if (now_ms() < next_sweep) continue;
        next_sweep = now_ms() + SWEEP_EVERY_MS - TEND_EVERY_MS;
        peers_sweep(&server->peers);
        trim_heap(&peak, server->options->memory.budget_bytes);
    }
}

/* libmicrohttpd aborts if it is stopped with a sleeping connection, so the jobs end first. Its
 * way to stop listening is racy too, so the socket is shut down behind its back. */
static void drain(Server *server, int listener, const sigset_t *signals) {
    double grace = server->options->grace_ms, end = now_ms() + grace;
    server->stopping = true;
    /* In this order, since work releases its slot before it ends, and a batch before its last job.
     */
    while (server->slots || server->batches.first || server->jobs) {
        if (stop_signal_comes(server, signals, DRAIN_STEP_MS) ||
            now_ms() >= end - fmin(grace / 2, SEND_RESERVE_MS))
            server->cutting = true;
        batch_workers_tend(server);
        peers_sweep(&server->peers);
    }
    /* Busy keep-alive clients each get one more reply, which tells them to close. */
    if (server->peers.count) stop_signal_comes(server, signals, LINGER_MS);
    shutdown(listener, SHUT_RD);
    double last = fmax(fmin(end, now_ms() + 2 * SEND_RESERVE_MS), now_ms() + LINGER_MS);
    do stop_signal_comes(server, signals, DRAIN_STEP_MS);
    while ((peers_sweep(&server->peers) || server->exchanges) && now_ms() < last);
    MHD_stop_daemon(server->daemon);
}

static bool raise_file_limit(const Options *options, Problem *problem) {
    struct rlimit limit;
    rlim_t needed = (rlim_t)options->max_connections + EXCESS_CONNECTIONS + SPARE_FILES +
                    2 * (rlim_t)options->workers;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return true;
    limit.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           problem_set(problem, PROBLEM_OUT_OF_RANGE, NULL,
                       "%lu open files are needed; raise ulimit -n or lower --max-connections",
                       (unsigned long)needed);
}

static int start(Server *server, Problem *problem) {
    const Options *options = server->options;
    if (!clients_load(&server->clients, options->token_file, problem) ||
        !raise_file_limit(options, problem))
        return -1;
    int port = options->port, listener = listener_open(options->host, &port, problem);
    if (listener < 0) return -1;
    memory_set_limit(options->memory.budget_bytes);
    pthread_mutex_init(&server->batches.mutex, NULL);
    pthread_mutex_init(&server->peers.mutex, NULL);
    server->next_request_number =
        random_mix((uint64_t)(clock_ms(CLOCK_REALTIME) * 1e3)) ^ (uint64_t)getpid();
    if (!access_log_open(&server->log) ||
        !(server->daemon = connection_start_daemon(server, listener))) {
        problem_set(problem, PROBLEM_OUT_OF_MEMORY, NULL, "cannot start the server's threads");
        return -1;
    }
    bool brackets = strchr(options->host, ':') != NULL;
    fprintf(stderr, "gomokud " GOMOKUD_VERSION " listening on http://%s%s%s:%d\n",
            brackets ? "[" : "", options->host, brackets ? "]" : "", port);
    if (options->memory.lowered[0])
        fprintf(stderr, "gomokud: to fit in %d MiB, it runs with%s\n", options->memory_mb,
                options->memory.lowered);
    return listener;
}

int serve(const Options *options, Engine *engine) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
#ifdef M_MMAP_THRESHOLD
    /* Fixed, so that large blocks always go back to the system and memory follows the load. */
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif

    Problem problem = {0};
    Server server = {.options = options, .engine = engine};
    cores_init(&server.cores, options->workers);
    clients_init(&server.clients, &server.cores);
    int listener = start(&server, &problem);
    if (listener < 0) {
        fprintf(stderr, "gomokud: %s\n", problem.detail);
    } else {
        run_until_stopped(&server, &signals);
        drain(&server, listener, &signals);
        access_log_close(&server.log);
    }
    clients_destroy(&server.clients);
    cores_destroy(&server.cores);
    return listener < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
