/* The solve operation. */
#include "api/names.h"
#include "api/operations/reply.h"
#include "api/request/limits.h"

static void read_solve(const Fields *fields, const Envelope *envelope, Request *request) {
    int mode = SOLVE_FOURS;
    field_choice(fields, "mode", solve_mode_names, &mode);
    request->question.solve = (SolveQuestion){
        .position = request->game.position,
        .status = request->game.outcome.status,
        .mode = (SolveMode)mode,
        .limits = read_limits(fields, envelope->settings, envelope->in_batch),
    };
    /* The solver has no use for the shared table, but a bad `fresh` is still refused. */
    read_table_choice(fields, TABLE_PRIVATE);
    request->searches = request->game.outcome.status == STATUS_ONGOING;
}

static void write_solution(Buffer *out, const Solution *solution, int size) {
    static const char *const results[] = {"unknown", "win", "none"};
    bool win = solution->result == SOLVED_WIN;
    write_string(out, "result", results[solution->result]);
    reply_point(out, "move", win ? solution->line[0] : NO_POINT, size);
    reply_mate(out, "mate", win ? solution->plies : 0);
    reply_points(out, "pv", solution->line, win ? solution->length : 0, size);
}

static void write_findings(Buffer *out, const SolveResult *result, int size) {
    write_solution(out, &result->own, size);
    write_open_object(out, "threat");
    write_solution(out, &result->threat, size);
    reply_point_set(out, "defences", &result->defences, size);
    write_bool(out, "defences_complete",
               result->threat.result != SOLVED_UNKNOWN && set_is_empty(&result->undecided));
    reply_point_set(out, "undecided", &result->undecided, size);
    write_close_object(out);
}

static void report_progress(void *context, const SolveResult *so_far) {
    const Listener *listener = context;
    Buffer event = {0};
    write_open_object(&event, NULL);
    write_integer(&event, "nodes", (int64_t)so_far->nodes);
    write_findings(&event, so_far, listener->request->game.position.size);
    call_send_progress(listener->call, &event);
}

static AnswerStatus run_solve(Request *request, Call *call, Answer *answer) {
    SolveQuestion question = request->question.solve;
    question.on_progress = call->progress ? report_progress : NULL;
    question.progress_context = &(Listener){request, call};
    Occasion occasion = call_occasion(call);
    AnswerStatus status = engine_solve(call->engine, &question, &occasion, &answer->solve);
    call->effort = answer->solve.effort;
    return status;
}

static void write_solve(Buffer *out, const Request *request, const Call *call,
                        const Answer *answer) {
    const SolveResult *result = &answer->solve.findings;
    write_string(out, "mode", solve_mode_names[request->question.solve.mode]);
    write_findings(out, result, request->game.position.size);
    write_open_object(out, "search");
    reply_effort(out, result->nodes, result->cpu_ms, result->stopped_by);
    write_close_object(out);
    write_open_object(out, "time");
    write_number(out, "budget_ms", answer->solve.effort.budget_ms, 3);
    call_write_time(call, out);
    write_close_object(out);
}

static const char *const solve_fields[] = {"mode", NULL};

const Operation solve_operation = {
    .name = "solve",
    .fields = solve_fields,
    .read = read_solve,
    .run = run_solve,
    .write = write_solve,
};
