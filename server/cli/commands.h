/* The program's commands. Each returns the exit status. */
#pragma once

#include "server/options.h"

enum { EXIT_USAGE = 2 };

int command_batch(const Options *options, Engine *engine);
int command_review(const Options *options, Engine *engine);
int command_bench(const Options *options);
int command_health(const Options *options);

/* The named file or standard input, or -1 after saying why not. */
int command_open_input(const Options *options);
