/* gomokud review: /v1/review of a file, as a table or as JSON. */
#include <errno.h>
#include <unistd.h>

#include "api/names.h"
#include "api/operation.h"
#include "api/writer.h"
#include "engine/clock/stopwatch.h"
#include "server/cli/commands.h"
#include "server/cli/progress.h"

enum { LINE_MOVES_SHOWN = 7 };

static const char *text_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (json_is_object(value)) value = json_object_get(value, "name");
    return json_is_string(value) ? json_string_value(value) : "";
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void print_move(const json_t *move) {
    const char *judgement = text_at(move, "judgement");
    printf("%4.0f  %-5s  %-4s  %5.1f%%  ", number_at(move, "ply"), text_at(move, "player"),
           text_at(move, "move"), 100 * number_at(move, "black_win_rate"));
    if (number_at(move, "loss") <= 0 || strcmp(judgement, "good") == 0) {
        puts(judgement);
        return;
    }
    printf("%-12s  %4.0f%% ", judgement, -100 * number_at(move, "loss"));
    const json_t *line = json_object_get(move, "pv");
    for (size_t i = 0; i < json_array_size(line) && i < LINE_MOVES_SHOWN; i++)
        printf(" %s", text_at(json_array_get(line, i), "name"));
    if (number_at(move, "best_mate") > 0)
        printf(" (wins within %.0f plies)", number_at(move, "best_mate"));
    putchar('\n');
}

static void print_board(const Game *game) {
    const Position *position = &game->position;
    Point last = game->move_count ? game->moves[game->move_count - 1] : NO_POINT;
    for (int y = 0; y < position->size; y++) {
        printf("%4d ", position->size - y);
        for (int x = 0; x <= position->size; x++) {
            Point point = point_at(x, y);
            if (x < position->size || point - 1 == last)
                putchar(point == last ? '(' : point - 1 == last ? ')' : ' ');
            putchar(x < position->size ? ".XO"[position_stone(position, point)] : '\n');
        }
    }
    fputs("     ", stdout);
    for (int x = 0; x < position->size; x++) printf(" %c", 'a' + x);
    puts("\n");
}

static void print_summary(const json_t *summary) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        printf("%s (%c):", colour_names[colour], "XO"[colour]);
        const char *separator = " ";
        for (const char *const *name = judgement_names; *name; name++) {
            double count = number_at(json_object_get(summary, colour_names[colour]), *name);
            if (count <= 0) continue;
            printf("%s%.0f %s", separator, count, *name);
            separator = ", ";
        }
        putchar('\n');
    }
    if (number_at(summary, "decisive_ply") > 0)
        printf("Decided at ply %.0f.\n", number_at(summary, "decisive_ply"));
}

/* The table is drawn from the reply itself, so the two cannot disagree. */
static void print_table(const Game *game, Span json) {
    json_t *reply = json_loadb(json.data, json.length, JSON_ALLOW_NUL, NULL), *item = NULL;
    size_t index = 0;
    json_array_foreach (json_object_get(reply, "warnings"), index, item)
        fprintf(stderr, "gomokud: %s\n", json_string_value(item));
    printf("%s %dx%d, %s\n\n", text_at(reply, "rule"), game->start.size, game->start.size,
           text_at(reply, "status"));
    puts(" ply  side   move   Black  judgement      loss  better line");
    json_array_foreach (json_object_get(reply, "moves"), index, item) print_move(item);
    putchar('\n');
    print_board(game);
    print_summary(json_object_get(reply, "summary"));
    json_decref(reply);
}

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

int command_review(const Options *options) {
    int input = command_open_input(options);
    if (input < 0) return EXIT_FAILURE;
    Problem problem = {0};
    Buffer body = {0}, reply = {0};
    Request request = {0};
    if (read_file(input, &body, &problem) &&
        request_read(&request, buffer_span(&body),
                     &(Envelope){OPERATION_REVIEW, options->query, &options->settings, false},
                     &problem)) {
        Progress progress = {.total = request.game.move_count, .started = now_ms()};
        Call call = {.settings = &options->settings,
                     .host.context = &progress,
                     .progress = show_progress,
                     .arrived = progress.started};
        write_open_object(&reply, NULL);
        operation_run(&request, &call, &reply, &problem);
        buffer_append_text(&reply, "}\n");
        progress_clear();
    }
    if (problem.kind) fprintf(stderr, "gomokud: %s\n", problem.detail);
    else if (options->json) fwrite(reply.data, 1, reply.length, stdout);
    else print_table(&request.game, buffer_span(&reply));
    request_free(&request);
    buffer_free(&body);
    buffer_free(&reply);
    if (fflush(stdout) == 0 && !ferror(stdout)) return problem.kind ? EXIT_FAILURE : EXIT_SUCCESS;
    perror("gomokud: cannot write the output");
    return EXIT_FAILURE;
}
