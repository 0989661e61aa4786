/* The service's life: listen, serve until a signal, and drain. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/version.h"
#include "engine/clock/stopwatch.h"
#include "server/cli/commands.h"
#include "server/http/connection.h"
#include "server/http/listener.h"

enum { SEND_GRACE_MS = 1000 };

/* libmicrohttpd aborts if it is stopped with a sleeping connection, so the jobs end first. */
static void drain(Server *server) {
    server->stopping = true;
    double give_up = now_ms() + SEND_GRACE_MS;
    while (server->jobs || (server->exchanges && now_ms() < give_up)) usleep(1000);
    MHD_stop_daemon(server->daemon);
}

int command_serve(const Options *options) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);

    Problem problem = {0};
    int port = options->port, listener = listener_open(options->host, &port, &problem);
    Server server = {.options = options};
    cores_init(&server.cores, options->workers);
    if (listener < 0 || !(server.daemon = connection_start_daemon(&server, listener))) {
        fprintf(stderr, "gomokud: %s\n",
                problem.kind ? problem.detail : "cannot start the HTTP threads");
        return EXIT_FAILURE;
    }
    bool brackets = strchr(options->host, ':') != NULL;
    fprintf(stderr, "gomokud " GOMOKUD_VERSION " listening on http://%s%s%s:%d\n",
            brackets ? "[" : "", options->host, brackets ? "]" : "", port);
    int received = 0;
    sigwait(&signals, &received);
    drain(&server);
    cores_destroy(&server.cores);
    return EXIT_SUCCESS;
}
