#include <signal.h>
#include <stdlib.h>

#include "api/version.h"
#include "server/cli/commands.h"

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv) {
    Options options;
    Problem problem = {0};
    if (!options_parse(&options, argc, argv, &problem)) {
        fprintf(stderr, "gomokud: %s\n", problem.detail);
        return EXIT_USAGE;
    }
    json_object_seed(0);
    switch (options.command) {
    case COMMAND_SERVE: return command_serve(&options);
    case COMMAND_BENCH: return command_bench();
    case COMMAND_HELP: options_print_help(stdout); break;
    case COMMAND_VERSION: puts("gomokud " GOMOKUD_VERSION); break;
    }
    return EXIT_SUCCESS;
}
