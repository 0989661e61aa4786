/* Files built into the program; server/embed.sh writes the definition. */
#pragma once

#include "api/text/buffer.h"

/* By its name without folders. The data is NULL if there is no such file. */
Span embedded_file(const char *name);
