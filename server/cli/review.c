/* gomokud review: /v1/review of every game in some files and folders. */
#include "api/operations/table.h"
#include "api/text/text.h"
#include "server/cli/commands.h"
#include "server/cli/game_files.h"
#include "server/cli/journal.h"
#include "server/cli/output.h"
#include "server/cli/review_table.h"
#include "server/cli/run.h"

static const Report *report_named(const Options *options, Problem *problem) {
    static const Report *const reports[] = {&table_report, &json_report, &sgf_report, &csv_report};
    Span name = span_of(options->to ? options->to : options->json ? "json" : "table");
    if (options->json && !text_is(name, "json"))
        problem_set(problem, PROBLEM_CONTRADICTION, NULL, "give --json or --to, but not both");
    for (size_t i = 0; i < sizeof reports / sizeof(Report *); i++)
        if (text_is(name, reports[i]->name)) return reports[i];
    problem_set(problem, PROBLEM_OUT_OF_RANGE, NULL,
                "--to must be table, json, sgf or csv, not \"%s\"", text_excerpt(name).text);
    return NULL;
}

/* A game that fails is told of on standard error, and only JSON has a line for it too. */
static void write_no_failure(Buffer *out, const Place *place, Span id, const Problem *problem) {
    (void)out, (void)place, (void)id, (void)problem;
}

static void write_json_failure(Buffer *out, const Place *place, Span id, const Problem *problem) {
    if (!place->is_alone) json_report.write_failure(out, place, id, problem);
}

typedef struct {
    Players players;
    Journal journal;
} Totals;

static void count_game(void *context, const BatchResult *result) {
    Totals *totals = context;
    players_count(&totals->players, &result->card);
    journal_add(&totals->journal, &result->card);
}

static void write_players(void *totals, Buffer *out) {
    players_write(&((Totals *)totals)->players, out);
}
static void remove_journal(void *totals) { journal_close(&((Totals *)totals)->journal, true); }

/* The tables end with the players' totals, which need the skipped games too: from the journal, or
 * else by reviewing them again. */
static int run_tables(Errand *errand, const Options *options, Engine *engine) {
    Totals totals = {0};
    errand->plan.keeps_scorecards = true;
    errand->on_result = count_game;
    errand->write_ending = write_players;
    errand->on_finished = remove_journal;
    errand->context = &totals;
    /* A run that is about to be refused must leave the journal as it is. */
    bool is_refused = errand->plan.skip && output_unfinished_bytes();
    if (!is_refused && !journal_open(&totals.journal, errand->plan.skip, &totals.players)) {
        errand->muted = errand->plan.skip;
        errand->plan.skip = 0;
    }
    int status = run_errand(errand, options, engine);
    journal_close(&totals.journal, false);
    players_free(&totals.players);
    return status;
}

int command_review(const Options *options, Engine *engine) {
    Problem problem = {0};
    const Report *chosen = report_named(options, &problem);
    Envelope envelope = {&review_operation, options->query, &options->settings,
                         .file = options_file_terms(options)};
    envelope.file.use = report_file_use(chosen);
    BatchTerms terms;
    if (problem.kind || !request_read_file_terms(&envelope, &terms, &problem)) {
        fprintf(stderr, "gomokud: %s\n", problem.detail);
        return EXIT_FAILURE;
    }
    Report report = *chosen;
    report.write_failure = chosen == &json_report ? write_json_failure : write_no_failure;
    char *const *paths = options->paths;
    int count = options->path_count;
    Errand errand = {
        {game_files_open(paths, count, &terms), envelope, &report, .skip = (int64_t)options->skip},
        game_files_can_be_reread(paths, count) ? game_files_open(paths, count, &terms) : (Feed){0},
        "games",
        .prints_failures = true,
    };
    return chosen == &table_report ? run_tables(&errand, options, engine)
                                   : run_errand(&errand, options, engine);
}
