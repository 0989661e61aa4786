/* gomokud health: a container's health check, for images that have no curl. */
#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "server/cli/commands.h"
#include "server/http/listener.h"
#include "server/message.h"

enum { PATIENCE_SECONDS = 2 };

/* Returns NULL, or what is wrong. */
static const char *ask(const struct addrinfo *address) {
    static const char request[] = "GET /healthz HTTP/1.0\r\n\r\n";
    char reply[sizeof "HTTP/1.1 200"] = "";
    int server = socket(address->ai_family, SOCK_STREAM, 0);
    if (server < 0) return strerror(errno);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(server, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    bool answered = connect(server, address->ai_addr, address->ai_addrlen) == 0 &&
                    send(server, request, sizeof request - 1, MSG_NOSIGNAL) > 0 &&
                    recv(server, reply, sizeof reply - 1, MSG_WAITALL) >= 0;
    const char *fault = !answered
                            ? strerror(errno == EAGAIN || errno == EINPROGRESS ? ETIMEDOUT : errno)
                        : !reply[0]             ? "it closed the connection without an answer"
                        : strstr(reply, " 200") ? NULL
                                                : "its answer was not 200";
    close(server);
    return fault;
}

int command_health(const Options *options) {
    const char *host = strcmp(options->host, "0.0.0.0") == 0 ? "127.0.0.1"
                       : strcmp(options->host, "::") == 0    ? "::1"
                                                             : options->host;
    struct addrinfo *found = NULL;
    const char *fault = NULL;
    const struct addrinfo *address = listener_resolve(host, options->port, &found, &fault);
    if (address) fault = ask(address);
    if (found) freeaddrinfo(found);
    if (fault) message_print("no healthy server on %s port %d: %s", host, options->port, fault);
    return fault ? EXIT_FAILURE : EXIT_SUCCESS;
}
