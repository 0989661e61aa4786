/* gomokud batch: /v1/batch from a file or standard input to standard output. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "server/cli/commands.h"
#include "server/cli/run.h"
#include "server/message.h"

int command_batch(const Options *options, Engine *engine) {
    const char *path = options->paths[0];
    int input = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        message_print("cannot open %s: %s", path, strerror(errno));
        return EXIT_FAILURE;
    }
    Envelope envelope = batch_envelope(options->query, &options->settings);
    envelope.file = options_file_terms(options);
    Problem problem = {0};
    BatchTerms terms;
    if (!request_read_batch_terms(&envelope, &terms, &problem)) {
        fprintf(stderr, "gomokud: %s\n", problem.detail);
        return EXIT_USAGE;
    }
    Reading reading = {input, .offset = -1}, again = {input, .offset = lseek(input, 0, SEEK_CUR)};
    Errand errand = {
        {feed_open(run_source(&reading), &terms), envelope, &json_report,
         .skip = (int64_t)options->skip},
        again.offset < 0 ? (Feed){0} : feed_open(run_source(&again), &terms),
        .unit = terms.format == FORMAT_RECORD ? "games" : "lines",
    };
    int status = run_errand(&errand, options, engine);
    if (!reading.error) return status;
    fprintf(stderr, "gomokud: cannot read the input: %s\n", strerror(reading.error));
    return EXIT_FAILURE;
}
