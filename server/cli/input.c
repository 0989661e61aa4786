#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "server/cli/commands.h"

int command_open_input(const Options *options) {
    if (!options->file || strcmp(options->file, "-") == 0) return STDIN_FILENO;
    int input = open(options->file, O_RDONLY | O_CLOEXEC);
    if (input < 0) fprintf(stderr, "gomokud: cannot open %s: %s\n", options->file, strerror(errno));
    return input;
}
