#include "engine/analysis/move_search.h"

#include "engine/analysis/draw_rate.h"
#include "engine/analysis/occasion.h"
#include "engine/analysis/resources.h"
#include "engine/board/referee.h"
#include "engine/board/symmetry.h"
#include "engine/board/threats.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/survey.h"

/* Of the limits, for the search that comes before a survey. */
#define SEARCH_SHARE 0.4
#define SEARCH_SHARE_FOR_BALANCE 0.1

/* Takes a search's results back to the position as it was asked. */
typedef struct {
    const Engine *engine;
    const MoveQuestion *question;
    const Position *searched;
    Symmetry back;
} Relay;

/* Time that is saved is of no use while a turn limit keeps later moves from spending it. */
static bool saves_time(const Timing *timing, const TimePlan *plan) {
    const Clock *clock = &timing->clock;
    return timing->given && time_control_saves(clock) &&
           !(clock->has_turn_limit && clock->turn_limit < plan->suggested);
}

bool move_wants_shared_table(const MoveQuestion *question) {
    if (question->table != TABLE_AUTOMATIC) return question->table == TABLE_SHARED;
    bool repeatable = question->threads <= 1 && !question->timing.given &&
                      (question->limits.nodes || question->limits.depth);
    return !repeatable && !question->level;
}

/* A node or depth limit alone sizes a private table, so that such a search is repeatable. */
static Workload workload_of(const SearchTask *task, bool shared, double budget_ms) {
    const SearchLimits *limits = &task->limits;
    bool by_depth = !limits->nodes && limits->depth && !shared;
    return (Workload){by_depth ? nodes_for_depth(limits->depth) : (double)limits->nodes,
                      budget_ms * max_int(task->threads, 1)};
}

static bool finish_lines(const Relay *relay, SearchResult *result) {
    if (!add_draw_rates(relay->engine, relay->searched, result)) return false;
    for (SearchLine *line = result->lines; line < result->lines + result->line_count; line++)
        turn_points(relay->back, line->moves, line->length);
    return true;
}

static void relay_progress(void *context, const SearchResult *so_far) {
    const Relay *relay = context;
    SearchResult result = *so_far;
    if (finish_lines(relay, &result))
        relay->question->on_progress(relay->question->progress_context, &result);
}

/* Whether the position would leave a choice, if the question did. */
static bool is_narrowed_by_the_question(const Position *position, const PointSet *choices) {
    Board board;
    board_setup(&board, position);
    PointSet others = referee_legal_moves(&board), blocks;
    if (threats_stoppers(&board, opponent_of(board.to_play), THREAT_FIVE, &blocks))
        set_intersect(&others, &blocks);
    set_subtract(&others, choices);
    return !set_is_empty(&others);
}

static SearchTask task_for(const Engine *engine, const MoveQuestion *question,
                           const Occasion *occasion, const PointSet *choices, Symmetry turn) {
    SearchTask task = resources_task(engine, occasion);
    task.position = turn_position(turn, &question->position);
    task.choices = turn_set(turn, choices);
    task.judges_forced_move = !set_is_empty(&question->excluded) &&
                              is_narrowed_by_the_question(&task.position, &task.choices);
    if (question->distinct) task.choices = distinct_points(&task.position, &task.choices);
    task.lines = question->lines;
    task.threads = question->threads;
    return task;
}

static bool wants_survey(const MoveQuestion *question) {
    return question->rates_moves || question->balances || question->variety > 0;
}

static SearchTask first_search(const SearchTask *whole, const MoveQuestion *question) {
    SearchTask task = *whole;
    if (wants_survey(question)) {
        double share = question->balances ? SEARCH_SHARE_FOR_BALANCE : SEARCH_SHARE, now = now_ms();
        task.limits.deadline =
            fmin(task.limits.deadline, now + share * (task.limits.deadline - now));
        task.limits.nodes = (uint64_t)ceil(share * (double)task.limits.nodes);
    }
    if (question->level) {
        task.limits = level_limits(question->level, task.limits);
        task.tuning = &pattern_tuning;
    }
    return task;
}

static bool survey(SearchTask *task, const MoveQuestion *question, Symmetry turn,
                   MoveAnswer *answer) {
    SearchResult *result = &answer->search;
    bool is_only_for_variety = !question->rates_moves && !question->balances;
    if (is_only_for_variety &&
        (result->stopped_by == STOP_PROVEN || result->stopped_by == STOP_FORCED))
        return true;
    SurveyTerms terms = {question->rates_moves, question->balances, question->variety,
                         (uint64_t)question->seed};
    if (task->limits.nodes)
        task->limits.nodes =
            task->limits.nodes > result->nodes ? task->limits.nodes - result->nodes : 1;
    /* A level's move stands, and its grid is at full strength. */
    SearchResult unhandicapped = {0};
    Score scores[POINT_COUNT];
    if (!survey_run(task, &terms, question->level ? &unhandicapped : result, scores)) return false;
    result->nodes += unhandicapped.nodes;
    result->cpu_ms += unhandicapped.cpu_ms;
    SetCursor cursor = set_cursor(&answer->move_grid.rated);
    for (Point point; (point = set_next(&cursor));)
        answer->move_grid.scores[point] = scores[turn_point(turn, point)];
    return true;
}

bool move_search(Engine *engine, const MoveQuestion *question, const Occasion *occasion,
                 const PointSet *choices, MoveAnswer *answer) {
    bool shared = move_wants_shared_table(question);
    /* A private search sees every orientation of a position as the same one. A shared one may not:
     * the standard orientation changes from move to move, which would hide what the table holds. */
    Symmetry turn = shared && engine->shared_bytes ? (Symmetry){question->position.size, 0}
                                                   : turn_to_standard(&question->position, choices);
    SearchTask task = task_for(engine, question, occasion, choices, turn);
    Relay relay = {engine, question, &task.position, turn_back(turn)};
    task.limits =
        (SearchLimits){occasion_begin(occasion, &answer->effort), (uint64_t)question->limits.nodes,
                       question->limits.depth, saves_time(&question->timing, &answer->plan)};
    task.on_progress = question->on_progress ? relay_progress : NULL;
    task.progress_context = &relay;
    SearchTask first = first_search(&task, question);
    Table spare;
    Loan loan = {task.host, task.limits.deadline,
                 .workspace =
                     wants_survey(question) ? SURVEY_WORKSPACE_BYTES : SEARCH_WORKSPACE_BYTES};
    first.table = task.table = resources_table(
        engine, shared,
        workload_of(wants_survey(question) ? &task : &first, shared, answer->plan.budget), &loan,
        &spare);
    if (first.table == &engine->shared) first.notebook = engine->notebook;
    bool searched =
        task.table &&
        level_search(&first, question->level, (uint64_t)question->seed, &answer->search) &&
        (!wants_survey(question) || survey(&task, question, turn, answer)) &&
        finish_lines(&relay, &answer->search);
    resources_return(&loan, &spare);
    answer->effort.nodes = answer->search.nodes;
    return searched;
}
