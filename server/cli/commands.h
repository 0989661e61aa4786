/* The program's commands. Each returns the exit status. */
#pragma once

#include "server/options.h"

enum { EXIT_USAGE = 2 };

int command_batch(const Options *options, Engine *engine);
int command_review(const Options *options, Engine *engine);
int command_puzzles(const Options *options, Engine *engine);
int command_convert(const Options *options);
int command_bench(const Options *options);
int command_health(const Options *options);
