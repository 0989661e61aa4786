/* The number by which the scheduler and the shared table know a client. It is never 0, it stays the
 * same while the process runs, and no two clients have the same one. Any thread may call. */
#pragma once

#include <stdint.h>
#include <sys/socket.h>

typedef uint64_t ClientId;

/* `number` counts the names in the order in which the server first saw them. */
ClientId client_id_of_name(uint32_t number);
ClientId client_id_of_address(const struct sockaddr *address);
