/* gomokud batch: /v1/batch from a file or standard input to standard output. */
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "api/batch/batch.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/thread.h"
#include "server/cli/commands.h"
#include "server/cli/progress.h"

enum { LOOK_EVERY_MS = 100, EXIT_BY_SIGNAL = 128 };

static atomic_int stop_signal;

typedef struct {
    const Options *options;
    Engine *engine;
    Batch *batch;
    int input;
    atomic_int read_error, write_error;
    _Atomic int64_t total; /* requests in the file; 0 while unknown */
    atomic_bool finished;
    double started, next_draw; /* used by one writer at a time */
} Run;

static void on_signal(int number) { stop_signal = number; }

static bool is_stopped(void *context, double deadline) {
    (void)deadline;
    const Run *run = context;
    return stop_signal || run->read_error || run->write_error;
}

static size_t read_input(void *context, char *bytes, size_t room) {
    Run *run = context;
    while (!is_stopped(run, 0)) {
        if (poll(&(struct pollfd){.fd = run->input, .events = POLLIN}, 1, LOOK_EVERY_MS) <= 0)
            continue;
        ssize_t count = read(run->input, bytes, room);
        if (count >= 0) return (size_t)count;
        if (errno != EINTR && errno != EAGAIN) run->read_error = errno;
    }
    return 0;
}

static void show_progress(Run *run) {
    double now = now_ms();
    if (now < run->next_draw) return;
    run->next_draw = now + LOOK_EVERY_MS;
    int64_t skip = (int64_t)run->options->skip,
            done = batch_totals(run->batch).next_index + 1 - skip, total = run->total - skip;
    progress_draw(done, "lines", total > 0 ? (double)done / (double)total : -1, now - run->started);
}

/* A signal does not stop a line once begun, so the output holds only whole ones. */
static bool write_line(void *context, Span line) {
    Run *run = context;
    bool shares_terminal = run->next_draw > 0 && isatty(STDOUT_FILENO);
    if (shares_terminal) progress_clear();
    while (line.length && !run->write_error) {
        ssize_t count = write(STDOUT_FILENO, line.data, line.length);
        if (count >= 0) line = span_from(line, (size_t)count);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, LOOK_EVERY_MS);
        else if (errno != EINTR) run->write_error = errno;
    }
    if (run->next_draw > 0) show_progress(run);
    return !run->write_error;
}

static void *work(void *context) {
    Run *run = context;
    Call call = {.engine = run->engine,
                 .settings = &run->options->settings,
                 .host = {.context = run, .poll = is_stopped}};
    batch_work(run->batch, &(BatchWorker){.call = call, .write = write_line});
    return NULL;
}

typedef struct {
    Run *run;
    off_t offset;
} Counter;

static size_t read_ahead(void *context, char *bytes, size_t room) {
    Counter *counter = context;
    ssize_t count =
        counter->run->finished ? 0 : pread(counter->run->input, bytes, room, counter->offset);
    counter->offset += count;
    return count > 0 ? (size_t)count : 0;
}

/* For the progress bar. A pipe cannot be read ahead, and counts as 0. */
static void *count_requests(void *context) {
    Counter *counter = context;
    Splitter splitter =
        splitter_open((Source){counter, read_ahead}, batch_reads_lines(counter->run->batch));
    int64_t count = 0;
    for (Piece piece; splitter_next(&splitter, &piece);) count++;
    splitter_free(&splitter);
    counter->run->total = count;
    return NULL;
}

static void run_workers(Run *run) {
    pthread_t threads[MAX_WORKERS], counting;
    Counter counter = {run, lseek(run->input, 0, SEEK_CUR)};
    if (isatty(STDERR_FILENO)) run->next_draw = run->started;
    bool counts = run->next_draw > 0 && thread_start(&counting, count_requests, &counter);
    int started = 0;
    while (started < run->options->workers - 1 && thread_start(&threads[started], work, run))
        started++;
    work(run);
    while (started) pthread_join(threads[--started], NULL);
    run->finished = true;
    if (counts) pthread_join(counting, NULL);
    progress_clear();
}

static int conclude(const Run *run) {
    BatchTotals totals = batch_totals(run->batch);
    int error = run->read_error ? run->read_error : run->write_error;
    if (error == EPIPE) return EXIT_BY_SIGNAL + SIGPIPE;
    if (error)
        fprintf(stderr, "gomokud: cannot %s: %s\n",
                run->read_error ? "read the input" : "write the output", strerror(error));
    if (totals.failed)
        fprintf(stderr, "gomokud: %" PRId64 " line(s) failed; each has \"error\" in the output\n",
                totals.failed);
    if (stop_signal || totals.cut_short)
        fprintf(stderr, "gomokud: stopped; to go on, add --skip %" PRId64 " and append with >>\n",
                totals.next_index);
    if (stop_signal) return EXIT_BY_SIGNAL + stop_signal;
    return error || totals.failed || totals.cut_short ? EXIT_FAILURE : EXIT_SUCCESS;
}

int command_batch(const Options *options, Engine *engine) {
    Run run = {.options = options,
               .engine = engine,
               .input = command_open_input(options),
               .started = now_ms()};
    if (run.input < 0) return EXIT_FAILURE;
    Problem problem = {0};
    run.batch = batch_create((Source){&run, read_input}, options->query, &options->settings,
                             options->workers, (int64_t)options->skip, &problem);
    if (!run.batch) {
        fprintf(stderr, "gomokud: %s\n", problem.detail);
        return EXIT_USAGE;
    }
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    run_workers(&run);
    int status = conclude(&run);
    batch_free(run.batch);
    return status;
}
