/* gomokud review: /v1/review of a file, as a table or as JSON. */
#include <errno.h>
#include <unistd.h>

#include "api/operations/read.h"
#include "api/operations/table.h"
#include "api/text/writer.h"
#include "engine/clock/stopwatch.h"
#include "server/cli/commands.h"
#include "server/cli/progress.h"
#include "server/cli/review_table.h"

typedef struct {
    int done, total;
    double started;
} Progress;

static void show_progress(void *context, Span event) {
    (void)event;
    Progress *progress = context;
    progress->done++;
    progress_draw(progress->done, "moves", (double)progress->done / progress->total,
                  now_ms() - progress->started);
}

static bool read_file(int input, Buffer *body, Problem *problem) {
    char chunk[1 << 14];
    ssize_t count = 0;
    while (body->length <= MAX_REQUEST_BYTES && (count = read(input, chunk, sizeof chunk)) > 0)
        buffer_append(body, chunk, (size_t)count);
    if (count < 0)
        return problem_set(problem, PROBLEM_UNREADABLE_RECORD, NULL, "Cannot read the input: %s.",
                           strerror(errno));
    if (body->length <= MAX_REQUEST_BYTES) return true;
    return problem_set(problem, PROBLEM_TOO_LARGE, NULL, "A game file may be at most %d bytes.",
                       MAX_REQUEST_BYTES);
}

static void print_as_json(Request *request, Call *call, Problem *problem) {
    Buffer reply = {0};
    write_open_object(&reply, NULL);
    bool answered = operation_reply(request, call, &reply, problem);
    buffer_append_text(&reply, "}\n");
    progress_clear();
    if (answered) fwrite(reply.data, 1, reply.length, stdout);
    buffer_free(&reply);
}

static void print_as_table(Request *request, Call *call, Problem *problem) {
    Answer answer;
    bool answered = operation_answer(request, call, &answer, problem);
    progress_clear();
    for (const char *warning = NULL;
         answered && (warning = warnings_next(&request->warnings, warning));)
        fprintf(stderr, "gomokud: %s\n", warning);
    if (answered) review_table_print(&request->game, &answer.review);
    operation_free_answer(request, &answer);
}

int command_review(const Options *options, Engine *engine) {
    int input = command_open_input(options);
    if (input < 0) return EXIT_FAILURE;
    Problem problem = {0};
    Buffer body = {0};
    Request request = {0};
    Envelope envelope = {&review_operation, options->query, &options->settings, false};
    if (read_file(input, &body, &problem) &&
        request_read(&request, buffer_span(&body), &envelope, &problem)) {
        Progress progress = {.total = request.game.move_count, .started = now_ms()};
        Call call = {.engine = engine,
                     .settings = &options->settings,
                     .host.context = &progress,
                     .progress = show_progress,
                     .arrived = progress.started};
        if (options->json) print_as_json(&request, &call, &problem);
        else print_as_table(&request, &call, &problem);
    }
    if (problem.kind) fprintf(stderr, "gomokud: %s\n", problem.detail);
    request_free(&request);
    buffer_free(&body);
    if (fflush(stdout) == 0 && !ferror(stdout)) return problem.kind ? EXIT_FAILURE : EXIT_SUCCESS;
    perror("gomokud: cannot write the output");
    return EXIT_FAILURE;
}
