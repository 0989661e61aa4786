/* The program's commands. Each returns the exit status. */
#pragma once

#include "server/cli/options.h"

enum { EXIT_USAGE = 2 };

int command_serve(const Options *options);
int command_batch(const Options *options);
int command_review(const Options *options);
int command_bench(void);
int command_health(const Options *options);

/* The named file or standard input, or -1 after saying why not. */
int command_open_input(const Options *options);
