/* The command line and environment. One table drives parsing, GOMOKUD_* variables and help. */
#pragma once

#include <stdio.h>

#include "api/request.h"

typedef enum { COMMAND_SERVE, COMMAND_BENCH, COMMAND_HELP, COMMAND_VERSION } Command;

typedef struct {
    Command command;
    const char *host;
    int port, workers, max_searches;
    Settings settings;
} Options;

/* On failure, `problem->detail` is the line to print. */
bool options_parse(Options *options, int argc, char **argv, Problem *problem);
void options_print_help(FILE *out);
