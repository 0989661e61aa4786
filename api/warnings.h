/* What a reply tells its reader about a request that could still be served. */
#pragma once

#include "api/text/buffer.h"

/* It starts zeroed. */
typedef struct {
    Buffer sentences; /* each ends in NUL */
} Warnings;

__attribute__((format(printf, 2, 3))) void warnings_add(Warnings *warnings, const char *format,
                                                        ...);

/* The sentence after `previous`, or the first if that is NULL. NULL at the end. */
const char *warnings_next(const Warnings *warnings, const char *previous);

/* As a reply's field. */
void warnings_write(Buffer *out, const Warnings *warnings);

/* Appends them all, with spaces between. */
void warnings_join(const Warnings *warnings, Buffer *out);
