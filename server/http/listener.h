#pragma once

#include <netdb.h>

#include "api/problem.h"

/* The best address for a host, or NULL with `fault`. Free `found` with freeaddrinfo() if it is set.
 */
const struct addrinfo *listener_resolve(const char *host, int port, struct addrinfo **found,
                                        const char **fault);

/* A listening socket, or -1 with the reason. A `port` of 0 is replaced by the one chosen. */
int listener_open(const char *host, int *port, Problem *problem);
