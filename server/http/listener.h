#pragma once

#include "api/problem.h"

/* A listening socket, or -1 with the reason. A `port` of 0 is replaced by the one chosen. */
int listener_open(const char *host, int *port, Problem *problem);
