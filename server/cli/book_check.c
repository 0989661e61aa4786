/* gomokud book check: verifies a book's file, and every proof in it, on all workers. */
#include <inttypes.h>

#include "api/book/analysis.h"
#include "api/book/notation.h"
#include "api/book/verify.h"
#include "api/names.h"
#include "engine/analysis/audit.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/thread.h"
#include "server/cli/commands.h"
#include "server/cli/progress.h"
#include "server/message.h"

/* The lock covers all the rest. The first fault ends the check. */
typedef struct {
    Engine *engine;
    pthread_mutex_t lock;
    AnalysisCursor cursor;
    bool is_at_end; /* one more step would start the cursor again */
    BookReader reader;
    double started;
    int64_t total, positions, proofs, slower;
    Problem problem;
    _Atomic bool has_failed;
} Check;

static bool has_failed(void *check, double deadline) {
    (void)deadline;
    return ((Check *)check)->has_failed;
}

static void name_fault(Check *check, const Position *position, const Audit *audit) {
    static const char *const faults[] = {
        [AUDIT_IMPOSSIBLE_POSITION] = "the game is over already",
        [AUDIT_ILLEGAL_MOVE] = "a move is not legal",
        [AUDIT_MISSING_ENTRY] = "a listed move leads to no row",
        [AUDIT_BROKEN_LINE] = "a line is not legal, or does not end in its five",
        [AUDIT_UNPROVEN_WIN] = "a move is not shown to win",
        [AUDIT_UNREFUTED_DEFENCE] = "a defence is not shown to lose",
    };
    Buffer text = {0};
    buffer_append_text(&text, faults[audit->result]);
    if (audit->move) buffer_printf(&text, " (%s)", point_name(audit->move, position->size).text);
    buffer_append_text(&text, " in the position ");
    notation_write_position(&text, position);
    problem_set(&check->problem, PROBLEM_CONTRADICTION, NULL, "the analysis is wrong: %.*s",
                (int)text.length, buffer_span(&text).data);
    buffer_free(&text);
}

static bool take_row(Check *check, AnalysisRow *row, Audit *audit) {
    pthread_mutex_lock(&check->lock);
    bool has_row = !check->has_failed && !check->is_at_end && analysis_next(&check->cursor, row) &&
                   (!row->is_misfiled || analysis_refuse_misfiled(check->cursor.store, row));
    check->is_at_end = !has_row;
    if (has_row) *audit = audit_by_the_book(&check->reader, &row->position, &row->entry);
    pthread_mutex_unlock(&check->lock);
    return has_row;
}

static void note_row(Check *check, const AnalysisRow *row, const Audit *audit,
                     AnswerStatus status) {
    pthread_mutex_lock(&check->lock);
    if (status == ANSWER_OUT_OF_MEMORY) problem_out_of_memory(&check->problem);
    if (status == ANSWERED && audit->result > AUDIT_SLOWER)
        name_fault(check, &row->position, audit);
    check->has_failed = check->problem.kind != PROBLEM_NONE;
    check->positions++;
    check->proofs += score_is_proven(row->entry.score);
    check->slower += audit->result == AUDIT_SLOWER;
    progress_draw(check->positions, "positions", (double)check->positions / (double)check->total,
                  now_ms() - check->started);
    pthread_mutex_unlock(&check->lock);
}

static void *work(void *context) {
    Check *check = context;
    AnalysisRow row;
    for (Audit audit; take_row(check, &row, &audit);) {
        AnswerStatus status = audit_by_the_engine(check->engine, &(Host){check, .poll = has_failed},
                                                  &row.position, &row.entry, &audit);
        note_row(check, &row, &audit, status);
    }
    return NULL;
}

/* It finds most faults in a moment, where the searches may take hours. */
static void hold_entries_together(Check *check) {
    AnalysisRow row;
    for (Audit audit; take_row(check, &row, &audit); check->total++)
        if (audit.result != AUDIT_SOUND) note_row(check, &row, &audit, ANSWERED);
}

static void check_analysis(Check *check, Store *store, int workers) {
    BookSource source = analysis_source(store);
    check->reader = book_open(&(Books){.lent = &source});
    check->cursor = analysis_cursor(store);
    hold_entries_together(check);
    check->is_at_end = false;
    check->cursor = analysis_cursor(store);
    workers_run(workers, work, check);
    progress_clear();
    book_close(&check->reader);
}

int command_book_check(const Options *options, Engine *engine) {
    Check check = {engine, PTHREAD_MUTEX_INITIALIZER, .started = now_ms()};
    Store *store = store_open(options->book_path, (StoreOptions){0}, &check.problem);
    if (store && store_begin(store) && store_verify(store))
        check_analysis(&check, store, options->workers);
    if (store && !store_commit(store)) check.problem = *store_problem(store);
    store_close(store);
    if (check.problem.kind) {
        message_print("%s", check.problem.detail);
        return EXIT_FAILURE;
    }
    printf("The book is sound. It has analysis of %" PRId64 " positions, and proofs of %" PRId64
           ".\n",
           check.positions, check.proofs);
    if (check.slower)
        printf("This engine confirmed the result of %" PRId64
               " of them only in more plies than are stored.\n",
               check.slower);
    return EXIT_SUCCESS;
}
