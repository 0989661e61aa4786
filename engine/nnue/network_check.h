/* Whether some bytes are a network that this build can run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Checks the format, the size and the checksum. The bytes need no alignment. `fault` gets the end
 * of a sentence that begins with the file's name. */
bool network_check(const void *bytes, size_t length, char *fault, size_t fault_size);
