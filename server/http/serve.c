#include "server/http/serve.h"

#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "api/version.h"
#include "engine/board/random.h"
#include "engine/clock/stopwatch.h"
#include "server/http/access.h"
#include "server/http/connection.h"
#include "server/http/listener.h"

enum {
    SWEEP_EVERY_MS = 100,
    DRAIN_STEP_MS = 2,
    LINGER_MS = 30,
    SEND_RESERVE_MS = 500,
    SPARE_FILES = 64
};

static bool signal_comes(const sigset_t *signals, long milliseconds) {
    return sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = milliseconds * 1000000}) > 0;
}

/* libmicrohttpd aborts if it is stopped with a sleeping connection, so the jobs end first. Its
 * way to stop listening is racy too, so the socket is shut down behind its back. */
static void drain(Server *server, int listener, const sigset_t *signals) {
    double grace = server->options->grace_ms, end = now_ms() + grace;
    server->stopping = true;
    while (server->jobs) {
        if (signal_comes(signals, DRAIN_STEP_MS) ||
            now_ms() >= end - fmin(grace / 2, SEND_RESERVE_MS))
            server->cutting = true;
        peers_sweep(&server->peers);
    }
    /* Busy keep-alive clients each get one more reply, which tells them to close. */
    if (server->peers.count) signal_comes(signals, LINGER_MS);
    shutdown(listener, SHUT_RD);
    double last = fmax(fmin(end, now_ms() + 2 * SEND_RESERVE_MS), now_ms() + LINGER_MS);
    do signal_comes(signals, DRAIN_STEP_MS);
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
    if (!access_load_token(options, &server->token, problem) || !raise_file_limit(options, problem))
        return -1;
    int port = options->port, listener = listener_open(options->host, &port, problem);
    if (listener < 0) return -1;
    cores_init(&server->cores, options->workers);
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
    return listener;
}

int serve(const Options *options, Engine *engine) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
#ifdef M_MMAP_THRESHOLD
    /* Fixed, so that large blocks always go back to the system and memory follows the load. */
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif

    Problem problem = {0};
    Server server = {.options = options, .engine = engine};
    int listener = start(&server, &problem);
    if (listener < 0) {
        fprintf(stderr, "gomokud: %s\n", problem.detail);
    } else {
        while (!signal_comes(&signals, SWEEP_EVERY_MS)) peers_sweep(&server.peers);
        drain(&server, listener, &signals);
        access_log_close(&server.log);
        cores_destroy(&server.cores);
    }
    buffer_free(&server.token);
    return listener < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
