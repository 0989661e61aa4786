#include "api/op_move.h"

#include "api/reply.h"
#include "api/reply_fs05.h"
#include "engine/board/referee.h"
#include "engine/search/level.h"

static int moves_played(const Position *position) {
    return position_count(position, position->to_play);
}

/* Without a clock, the suggestion and the remaining moves are NaN. */
static TimePlan plan_time(const Request *request, const Call *call) {
    const ClockRequest *timing = &request->timing;
    TimePlan plan = {.remaining_moves = NAN, .suggested = NAN, .budget = INFINITY};
    if (timing->given)
        plan = time_control_plan(&timing->clock, &timing->control,
                                 moves_played(&request->game.position),
                                 timing->estimated_remaining_moves);
    plan.budget = fmin(plan.budget, call_budget(call, &request->limits));
    return plan;
}

static void write_after(Buffer *out, Board *board, Point move) {
    if (move == NO_POINT) {
        write_null(out, "after");
        return;
    }
    Outcome outcome = referee_play(board, move);
    write_open_object(out, "after");
    reply_outcome(out, &outcome, board->size);
    reply_forbidden(out, board);
    write_close_object(out);
    board_undo(board);
}

static void write_line_chances(Buffer *out, const Request *request, const SearchLine *line) {
    Colour mover = request->game.position.to_play;
    Status status = request->game.outcome.status;
    if (request->engine == ENGINE_FS05) reply_chances(out, NAN, 0, mover);
    else if (status == STATUS_ONGOING)
        reply_chances(out, score_win_rate(line->score), score_mate(line->score), mover);
    else reply_chances(out, status == STATUS_DRAW ? 0.5 : status == status_won_by(mover), 0, mover);
}

static void write_lines(Buffer *out, const Request *request, const SearchResult *result) {
    int size = request->game.position.size;
    const SearchLine *line = result->lines;
    reply_point(out, "move", line->moves[0], size);
    write_line_chances(out, request, line);
    write_open_array(out, "lines");
    for (; line < result->lines + result->line_count; line++) {
        write_open_object(out, NULL);
        reply_point(out, "move", line->moves[0], size);
        write_line_chances(out, request, line);
        reply_points(out, "pv", line->moves, line->length, size);
        write_close_object(out);
    }
    write_close_array(out);
}

static void write_search(Buffer *out, const SearchResult *result) {
    write_open_object(out, "search");
    write_integer(out, "depth", result->depth);
    write_integer(out, "threads", result->threads);
    reply_effort(out, result->nodes, result->cpu_ms, result->stopped_by);
    write_close_object(out);
}

static void write_time(Buffer *out, const Request *request, const Call *call,
                       const TimePlan *plan) {
    write_open_object(out, "time");
    write_number(out, "suggested_ms", plan->suggested, 3);
    call_write_time(call, plan->budget, out);
    write_integer(out, "moves_played", moves_played(&request->game.position));
    write_number(out, "remaining_moves", plan->remaining_moves, 6);
    write_close_object(out);
}

static void report_progress(void *context, const SearchResult *so_far) {
    const Listener *listener = context;
    Buffer event = {0};
    write_open_object(&event, NULL);
    write_integer(&event, "depth", so_far->depth);
    write_integer(&event, "nodes", (int64_t)so_far->nodes);
    write_lines(&event, listener->request, so_far);
    call_send_progress(listener->call, &event);
}

static bool run_search(const Request *request, Call *call, double budget, SearchResult *result) {
    const Clock *clock = &request->timing.clock;
    SearchLimits limits = {call_begin(call, budget), (uint64_t)request->limits.nodes,
                           request->limits.depth, time_control_saves(clock)};
    if (request->level) limits = level_limits(request->level, limits);
    Table table;
    SearchTask task = {
        .position = request->game.position,
        .choices = request->choices,
        .limits = limits,
        .table = &table,
        .host = &call->host,
        .lines = request->lines,
        .threads = request->threads,
        .on_progress = call->progress ? report_progress : NULL,
        .progress_context = &(Listener){request, call},
    };
    /* A node or depth limit alone sizes the table, so that such a search is repeatable. */
    double nodes =
        limits.nodes || !limits.depth ? (double)limits.nodes : 200 * pow(1.8, limits.depth);
    if (!table_create(&table, call_table_bytes(call, nodes, budget * request->threads)))
        return false;
    bool searched = level_search(&task, request->level, (uint64_t)request->seed, result);
    table_destroy(&table);
    call->nodes = result->nodes;
    return searched;
}

bool op_move(const Request *request, Call *call, Buffer *out, Problem *problem) {
    Board board;
    Grids grids;
    board_setup(&board, &request->game.position);
    grids_compute(&board, &grids);
    Fs05Choice choice = {.move = NO_POINT};
    if (request->game.outcome.status == STATUS_ONGOING)
        choice = fs05_choose(&board, &grids, &request->choices, (uint64_t)request->seed);

    TimePlan plan = plan_time(request, call);
    SearchResult result = {.lines = {{.length = 1, .moves = {choice.move}}},
                           .line_count = choice.move != NO_POINT};
    if (request_searches(request) && !run_search(request, call, plan.budget, &result))
        return problem_out_of_memory(problem);

    write_lines(out, request, &result);
    write_after(out, &board, result.lines[0].moves[0]);
    reply_forbidden(out, &board);
    write_integer(out, "seed", request->seed);
    reply_fs05(out, &board, &grids, choice);
    reply_grids(out, &grids, request->grids, board.size);
    if (request_searches(request)) write_search(out, &result);
    else write_null(out, "search");
    write_time(out, request, call, &plan);
    return true;
}
