/* The program's commands. Each returns the exit status. */
#pragma once

#include "server/cli/options.h"

int command_serve(const Options *options);
int command_bench(void);
