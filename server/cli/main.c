#include <stdlib.h>

#include "api/version.h"
#include "server/cli/commands.h"

static int run(const Options *options) {
    switch (options->command) {
    case COMMAND_SERVE: return command_serve(options);
    case COMMAND_BATCH: return command_batch(options);
    case COMMAND_REVIEW: return command_review(options);
    case COMMAND_BENCH: return command_bench();
    case COMMAND_HEALTH: return command_health(options);
    case COMMAND_HELP: options_print_help(stdout); break;
    case COMMAND_VERSION: puts("gomokud " GOMOKUD_VERSION); break;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    json_object_seed(0);
    Options options;
    Problem problem = {0};
    int status = EXIT_USAGE;
    if (options_parse(&options, argc, argv, &problem)) status = run(&options);
    else fprintf(stderr, "gomokud: %s\n", problem.detail);
    json_decref(options.query);
    return status;
}
