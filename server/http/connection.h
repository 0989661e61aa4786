/* libmicrohttpd's callbacks: they gather a request and hand it to its route. */
#pragma once

#include "server/http/server.h"

/* Accepted past --max-connections, so that they can be refused and health checks still pass. */
enum { EXCESS_CONNECTIONS = 100 };

/* Serves on a socket that is already listening. NULL on failure. */
struct MHD_Daemon *connection_start_daemon(Server *server, int listener);
