#include "api/op_solve.h"

#include "api/names.h"
#include "api/reply.h"
#include "engine/search/solve.h"

/* Most positions need a few nodes, and must not pay for clearing a large table. */
enum { FOURS_MEMORY_BYTES = 1 << 20 };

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

bool op_solve(const Request *request, Call *call, Buffer *out, Problem *problem) {
    double budget = call_budget(call, &request->limits);
    SolveResult result = {.own.result = SOLVED_NONE, .threat.result = SOLVED_NONE};
    if (request_searches(request)) {
        SolveTask task = {
            .position = request->game.position,
            .mode = request->solve_mode,
            .deadline = call_begin(call, budget),
            .nodes = (uint64_t)request->limits.nodes,
            .plies = request->limits.depth,
            .memory_bytes = call_table_bytes(call, (double)request->limits.nodes * 2, budget),
            .host = &call->host,
            .on_progress = call->progress ? report_progress : NULL,
            .progress_context = &(Listener){request, call},
        };
        if (task.mode == SOLVE_FOURS && task.memory_bytes > FOURS_MEMORY_BYTES)
            task.memory_bytes = FOURS_MEMORY_BYTES;
        if (!solve_run(&task, &result)) return problem_out_of_memory(problem);
        call->nodes = result.nodes;
    }
    write_string(out, "mode", solve_mode_names[request->solve_mode]);
    write_findings(out, &result, request->game.position.size);
    write_open_object(out, "search");
    reply_effort(out, result.nodes, result.cpu_ms, result.stopped_by);
    write_close_object(out);
    write_open_object(out, "time");
    call_write_time(call, budget, out);
    write_close_object(out);
    return true;
}
