#include "server/cli/run.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "api/operations/table.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/thread.h"
#include "server/cli/commands.h"
#include "server/cli/output.h"
#include "server/cli/progress.h"

enum { LOOK_EVERY_MS = 100 };

static atomic_bool output_failed;

typedef struct {
    const Errand *errand;
    const Options *options;
    Engine *engine;
    Batch *batch;
    _Atomic int64_t total; /* requests in the input; 0 while unknown */
    atomic_bool finished;
    bool shows_bar, is_on_terminal, was_alone;
    /* These are used by one writer at a time. */
    double started, next_draw;
    Written written;
    bool lacked_memory;
} Run;

static bool is_stopped(void *context, double deadline) {
    (void)context, (void)deadline;
    return output_stop_signal() || output_failed;
}

static size_t read_input(void *context, char *bytes, size_t room) {
    Reading *reading = context;
    while (!is_stopped(NULL, 0) && !reading->error) {
        struct pollfd watched = {.fd = reading->descriptor, .events = POLLIN};
        if (poll(&watched, 1, LOOK_EVERY_MS) <= 0) continue;
        ssize_t count = reading->offset < 0 ? read(watched.fd, bytes, room)
                                            : pread(watched.fd, bytes, room, reading->offset);
        if (count > 0 && reading->offset >= 0) reading->offset += count;
        if (count >= 0) return (size_t)count;
        if (errno != EINTR && errno != EAGAIN) reading->error = errno;
    }
    return 0;
}

Source run_source(Reading *reading) { return (Source){reading, read_input}; }

static void show_progress(Run *run, int64_t index) {
    double now = now_ms();
    if (now < run->next_draw) return;
    run->next_draw = now + LOOK_EVERY_MS;
    int64_t skip = run->errand->plan.skip, done = index + 1 - skip, total = run->total - skip;
    progress_draw(done, run->errand->unit, total > 0 ? (double)done / (double)total : -1,
                  now - run->started);
}

/* A game that is reviewed alone has its moves counted instead. */
static void show_moves(const Call *call, const Request *request, Progress progress) {
    const Run *run = call->host.context;
    if (request->operation != &review_operation) return;
    progress_draw(progress.review.done, "moves",
                  (double)progress.review.done / progress.review.total, now_ms() - run->started);
}

static void print(Run *run, Span text) {
    run->written = output_print(text, run->is_on_terminal);
    output_failed = !run->written.is_whole;
}

static void print_result(Run *run, const BatchResult *result) {
    const Errand *errand = run->errand;
    if (!errand->write_in_order) {
        print(run, buffer_span(&result->text));
        return;
    }
    Buffer text = {0};
    errand->write_in_order(errand->context, result, &text);
    if (text.failed) output_failed = run->lacked_memory = true;
    else print(run, buffer_span(&text));
    buffer_free(&text);
}

static bool write_result(void *context, const BatchResult *result) {
    Run *run = context;
    const Errand *errand = run->errand;
    bool is_muted = result->index < errand->muted;
    bool remarks = errand->prints_failures && result->remarks.length && !is_muted;
    run->was_alone = result->is_alone;
    if (run->shows_bar && (remarks || run->is_on_terminal)) {
        progress_clear();
        run->next_draw = 0;
    }
    if (remarks) output_write_shown(STDERR_FILENO, buffer_span(&result->remarks));
    if (!is_muted) print_result(run, result);
    if (errand->on_result && !output_failed) errand->on_result(errand->context, result);
    if (run->shows_bar && !result->is_alone) show_progress(run, result->index);
    return !output_failed;
}

static void *work(void *context) {
    Run *run = context;
    Call call = {.engine = run->engine,
                 .settings = &run->options->settings,
                 .host = {.context = run, .poll = is_stopped},
                 .on_progress = run->shows_bar ? show_moves : NULL};
    batch_work(run->batch, &(BatchWorker){.call = call, .write = write_result});
    return NULL;
}

static void *count_requests(void *context) {
    Run *run = context;
    Feed feed = run->errand->ahead;
    Entry entry = {0};
    int64_t count = 0;
    while (!run->finished && feed.next(feed.state, &entry)) count++;
    entry_free(&entry);
    run->total = count;
    return NULL;
}

static void run_workers(Run *run) {
    pthread_t counting;
    bool counts =
        run->shows_bar && run->errand->ahead.state && thread_start(&counting, count_requests, run);
    workers_run(run->options->workers, work, run);
    run->finished = true;
    if (counts) pthread_join(counting, NULL);
    progress_clear();
}

static void write_ending(Run *run, BatchTotals *totals) {
    bool is_early = totals->cut_short || output_stop_signal();
    if (!run->errand->write_ending || output_failed || (is_early && !run->errand->cannot_resume))
        return;
    Buffer ending = {0};
    run->errand->write_ending(run->errand->context, &ending);
    totals->lacked_memory |= ending.failed;
    if (!ending.failed) print(run, buffer_span(&ending));
    totals->cut_short |= ending.failed || output_failed;
    buffer_free(&ending);
    if (!totals->cut_short && run->errand->on_finished)
        run->errand->on_finished(run->errand->context);
}

static void advise(const Run *run, BatchTotals totals, Buffer *out) {
    int64_t muted = run->errand->muted;
    size_t left_over = run->written.left_over;
    if (totals.lacked_memory) buffer_append_text(out, "gomokud: memory ran out\n");
    if (left_over)
        buffer_printf(out,
                      "gomokud: the output ends in an unfinished result; remove it with: truncate "
                      "-s -%zu FILE\n",
                      left_over);
    if (run->errand->cannot_resume)
        buffer_printf(out, "gomokud: stopped after %" PRId64 " of the %s\n", totals.next_index,
                      run->errand->unit);
    else
        buffer_printf(out,
                      "gomokud: stopped; to go on, add --skip %" PRId64 " and append with >>\n",
                      totals.next_index > muted ? totals.next_index : muted);
}

static int conclude(const Run *run, BatchTotals totals) {
    const Errand *errand = run->errand;
    int error = run->written.error, stop_signal = output_stop_signal();
    if (error == EPIPE && !stop_signal) return EXIT_BY_SIGNAL + SIGPIPE;
    Buffer out = {0};
    if (error) buffer_printf(&out, "gomokud: cannot write the output: %s\n", strerror(error));
    if (totals.failed && !errand->prints_failures)
        buffer_printf(&out,
                      "gomokud: %" PRId64 " line(s) failed; each has \"error\" in the output\n",
                      totals.failed);
    else if (totals.failed && !run->was_alone)
        buffer_printf(&out, "gomokud: %" PRId64 " of the %s failed\n", totals.failed, errand->unit);
    bool is_empty =
        errand->prints_failures && !totals.next_index && !stop_signal && !totals.cut_short;
    if (is_empty) buffer_printf(&out, "gomokud: no %s were found\n", errand->unit);
    if (stop_signal || totals.cut_short) advise(run, totals, &out);
    output_write(STDERR_FILENO, buffer_span(&out));
    buffer_free(&out);
    if (stop_signal) return EXIT_BY_SIGNAL + stop_signal;
    return is_empty || totals.failed || totals.cut_short ? EXIT_FAILURE : EXIT_SUCCESS;
}

int run_errand(const Errand *errand, const Options *options, Engine *engine) {
    Run run = {errand,
               options,
               engine,
               batch_create(&errand->plan, options->workers),
               .shows_bar = isatty(STDERR_FILENO),
               .is_on_terminal = isatty(STDOUT_FILENO),
               .started = now_ms()};
    int status = EXIT_FAILURE;
    size_t unfinished = options->skip > 0 ? output_unfinished_bytes() : 0;
    if (unfinished) {
        fprintf(stderr,
                "gomokud: the output's last line is unfinished; remove it with: truncate -s -%zu "
                "FILE, and --skip only the %s that are whole\n",
                unfinished, errand->unit);
    } else if (run.batch) {
        output_listen_for_signals();
        run_workers(&run);
        BatchTotals totals = batch_totals(run.batch);
        totals.lacked_memory |= run.lacked_memory;
        write_ending(&run, &totals);
        status = conclude(&run, totals);
    } else {
        fputs("gomokud: memory ran out\n", stderr);
    }
    batch_free(run.batch);
    if (errand->ahead.state) errand->ahead.close(errand->ahead.state);
    return status;
}
