/* Whether some bytes are a network that this build can run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Ends a sentence that begins with the file's name. */
typedef struct {
    char text[160];
} NetworkFault;

/* Checks the format, the size and the checksum. The bytes need no alignment. */
bool network_check(const void *bytes, size_t length, NetworkFault *fault);
