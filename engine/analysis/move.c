#include "engine/analysis/move.h"

#include "engine/analysis/occasion.h"
#include "engine/analysis/resources.h"
#include "engine/board/referee.h"
#include "engine/clock/game_length.h"

TimePlan move_time_plan(const MoveQuestion *question, const Occasion *occasion) {
    const Timing *timing = &question->timing;
    const Position *position = &question->position;
    TimePlan plan = {.remaining_moves = NAN, .suggested = NAN, .budget = INFINITY};
    if (timing->given)
        plan = time_control_plan(&timing->clock, &timing->control,
                                 position_count(position, position->to_play),
                                 timing->has_estimate ? timing->estimated_remaining_moves
                                                      : game_remaining_moves(position));
    Occasion whole = occasion_complete(occasion);
    plan.budget = fmin(plan.budget, occasion_budget(&whole, &question->limits));
    return plan;
}

/* Time that is saved is of no use while a turn limit keeps later moves from spending it. */
static bool saves_time(const Timing *timing, const TimePlan *plan) {
    const Clock *clock = &timing->clock;
    return timing->given && time_control_saves(clock) &&
           !(clock->has_turn_limit && clock->turn_limit < plan->suggested);
}

static bool wants_shared_table(const MoveQuestion *question) {
    if (question->table != TABLE_AUTOMATIC) return question->table == TABLE_SHARED;
    bool repeatable = question->threads <= 1 && !question->timing.given &&
                      (question->limits.nodes || question->limits.depth);
    return !repeatable && !question->level;
}

/* A node or depth limit alone sizes a private table, so that such a search is repeatable. */
static Workload workload_of(const SearchTask *task, bool shared, double budget_ms) {
    const SearchLimits *limits = &task->limits;
    bool by_depth = !limits->nodes && limits->depth && !shared;
    return (Workload){by_depth ? 200 * pow(1.8, limits->depth) : (double)limits->nodes,
                      budget_ms * max_int(task->threads, 1)};
}

static bool search(Engine *engine, const MoveQuestion *question, const Occasion *occasion,
                   const PointSet *choices, MoveAnswer *answer) {
    SearchTask task = resources_task(engine);
    task.position = question->position;
    task.choices = *choices;
    task.limits =
        (SearchLimits){occasion_begin(occasion, &answer->effort), (uint64_t)question->limits.nodes,
                       question->limits.depth, saves_time(&question->timing, &answer->plan)};
    task.host = &occasion->host;
    task.lines = question->lines;
    task.threads = question->threads;
    task.on_progress = question->on_progress;
    task.progress_context = question->progress_context;
    if (question->level) {
        task.limits = level_limits(question->level, task.limits);
        task.tuning = &pattern_tuning;
    }
    Table spare;
    bool shared = wants_shared_table(question);
    task.table =
        resources_table(engine, shared, workload_of(&task, shared, answer->plan.budget), &spare);
    answer->searched = task.table && level_search(&task, question->level, (uint64_t)question->seed,
                                                  &answer->search);
    table_destroy(&spare);
    answer->effort.nodes = answer->search.nodes;
    return answer->searched;
}

static void list_forbidden(const Board *board, Forbidden *forbidden) {
    forbidden->count = 0;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; board->rule == RULE_RENJU && (point = set_next(&cursor));) {
        Foul foul = renju_foul(board, point);
        if (!foul) continue;
        forbidden->points[forbidden->count].point = point;
        forbidden->points[forbidden->count++].foul = foul;
    }
}

AnswerStatus engine_move(Engine *engine, const MoveQuestion *question, const Occasion *occasion,
                         MoveAnswer *answer) {
    if (!question_is_in_range(&question->position, &question->limits) ||
        (unsigned)question->level > MAX_LEVEL || (unsigned)question->lines > MAX_LINES)
        return ANSWER_OUT_OF_RANGE;
    Occasion whole = occasion_complete(occasion);
    Board board;
    board_setup(&board, &question->position);
    PointSet choices = referee_legal_moves(&board);
    set_subtract(&choices, &question->excluded);
    bool can_move = question->status == STATUS_ONGOING && !set_is_empty(&choices);

    list_forbidden(&board, &answer->forbidden);
    grids_compute(&board, &answer->grids);
    answer->defence = delay_defence(&board, &answer->grids);
    answer->fs05 = can_move
                       ? fs05_choose(&board, &answer->grids, &choices, (uint64_t)question->seed)
                       : (Fs05Choice){.move = NO_POINT};

    answer->plan = move_time_plan(question, &whole);
    answer->effort = (Effort){.budget_ms = answer->plan.budget};
    answer->searched = false;
    answer->search = (SearchResult){.lines = {{.length = 1, .moves = {answer->fs05.move}}},
                                    .line_count = can_move};
    if (can_move && question->chooser == CHOOSER_SEARCH &&
        !search(engine, question, &whole, &choices, answer))
        return ANSWER_OUT_OF_MEMORY;

    answer->move = answer->search.lines[0].moves[0];
    if (can_move) {
        answer->outcome_after = referee_play(&board, answer->move);
        list_forbidden(&board, &answer->forbidden_after);
    }
    return ANSWERED;
}
