#include "engine/analysis/solve.h"

#include "engine/analysis/occasion.h"
#include "engine/analysis/resources.h"

/* Most positions need a few nodes, and must not pay for clearing a large table. */
enum { FOURS_MEMORY_BYTES = 1 << 20 };

AnswerStatus engine_solve(Engine *engine, const SolveQuestion *question, const Occasion *occasion,
                          SolveAnswer *answer) {
    Occasion whole = occasion_complete(occasion);
    const Limits *limits = &question->limits;
    *answer = (SolveAnswer){
        .findings = {.own.result = SOLVED_NONE, .threat.result = SOLVED_NONE},
        .effort.budget_ms = occasion_budget(&whole, limits),
    };
    if (!question_is_in_range(&question->position, limits)) return ANSWER_OUT_OF_RANGE;
    if (question->status != STATUS_ONGOING) return ANSWERED;
    /* Not by the budget: a cap that is never reached must not change a repeatable answer. */
    Workload workload = {2 * (double)limits->nodes, limits->has_time ? limits->time_ms : INFINITY};
    SolveTask task = {
        .position = question->position,
        .mode = question->mode,
        .deadline = occasion_begin(&whole, &answer->effort),
        .nodes = (uint64_t)limits->nodes,
        .plies = limits->depth,
        .memory_bytes = resources_private_bytes(engine, workload),
        .host = &whole.host,
        .on_progress = question->on_progress,
        .progress_context = question->progress_context,
    };
    if (task.mode == SOLVE_FOURS && task.memory_bytes > FOURS_MEMORY_BYTES)
        task.memory_bytes = FOURS_MEMORY_BYTES;
    if (!solve_run(&task, &answer->findings)) return ANSWER_OUT_OF_MEMORY;
    answer->effort.nodes = answer->findings.nodes;
    return ANSWERED;
}
