/* A progress bar on standard error. It draws nothing unless that is a terminal. */
#pragma once

#include <stdint.h>

/* `share` is from 0 to 1, or negative if the total is unknown. */
void progress_draw(int64_t done, const char *unit, double share, double elapsed_ms);
void progress_clear(void);
