#include "engine/analysis/move_search.h"

#include <string.h>

#include "engine/analysis/draw_rate.h"
#include "engine/analysis/level_rates.h"
#include "engine/analysis/move_survey.h"
#include "engine/analysis/occasion.h"
#include "engine/analysis/resources.h"
#include "engine/board/random.h"
#include "engine/board/referee.h"
#include "engine/board/symmetry.h"
#include "engine/board/threats.h"
#include "engine/book/consult.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/level.h"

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
    return !repeatable && question->level == 0;
}

/* A node or depth limit alone sizes a private table, so that such a search is repeatable. */
static Workload workload_of(const SearchTask *task, bool shared, double budget_ms) {
    const SearchLimits *limits = &task->limits;
    bool by_depth = !limits->nodes && limits->depth && !shared;
    return (Workload){by_depth ? nodes_for_depth(limits->depth) : (double)limits->nodes,
                      budget_ms * max_int(task->threads, 1)};
}

static bool finish_lines(const Relay *relay, SearchLine *lines, int count) {
    if (!add_draw_rates(relay->engine, relay->searched, lines, count)) return false;
    for (SearchLine *line = lines; line < lines + count; line++)
        turn_points(relay->back, line->moves, line->length);
    return true;
}

static void relay_progress(void *context, const SearchResult *so_far) {
    const Relay *relay = context;
    SearchResult result = *so_far;
    if (finish_lines(relay, result.lines, result.line_count))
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

static int recent_moves_rank(const MoveQuestion *question, Symmetry turn) {
    return turn_point(turn, question->recent[0]) * POINT_COUNT +
           turn_point(turn, question->recent[1]);
}

/* A level also sees the last moves, so they settle the orientation where the stones do not. */
static Symmetry standard_turn(const MoveQuestion *question, const PointSet *choices) {
    const Position *position = &question->position;
    Symmetry best = turn_to_standard(position, choices);
    if (question->level == 0) return best;
    const PointSet *sets[] = {&position->stones[BLACK], &position->stones[WHITE], choices};
    for (Symmetry turn = {position->size, 0}; turn.index < SYMMETRIES; turn.index++) {
        bool is_better = recent_moves_rank(question, turn) < recent_moves_rank(question, best);
        for (size_t i = 0; is_better && i < sizeof sets / sizeof(PointSet *); i++) {
            PointSet turned = turn_set(turn, sets[i]), standard = turn_set(best, sets[i]);
            is_better = memcmp(&turned, &standard, sizeof turned) == 0;
        }
        if (is_better) best = turn;
    }
    return best;
}

static SearchTask task_for(const Engine *engine, const MoveQuestion *question,
                           const Occasion *occasion, const PointSet *choices, Symmetry turn) {
    SearchTask task = resources_task(engine, occasion);
    task.position = turn_position(turn, &question->position);
    task.choices = turn_set(turn, choices);
    bool hurries = question->timing.given || question->skips_rates;
    task.judges_forced_move =
        !hurries || (!set_is_empty(&question->excluded) &&
                     is_narrowed_by_the_question(&task.position, &task.choices));
    bool limits_work = question->limits.nodes || question->limits.depth;
    task.shortens_at_length =
        !hurries && !limits_work && question->level == 0 && !wants_survey(question);
    if (question->distinct) task.choices = distinct_points(&task.position, &task.choices);
    for (int i = 0; i < RECENT_MOVES; i++) task.recent[i] = turn_point(turn, question->recent[i]);
    task.lines = question->lines;
    task.threads = question->threads;
    return task;
}

static bool search_at_full_strength(const SearchTask *task, const Relay *relay, Symmetry turn,
                                    MoveAnswer *answer) {
    const MoveQuestion *question = relay->question;
    Books books = resources_books(relay->engine, question->ignores_book);
    return wants_survey(question) ? move_search_and_survey(task, question, &books, turn, answer)
                                  : book_search(&books, task, task_nodes(task), &answer->search);
}

static SearchTask level_task(const SearchTask *whole, const MoveQuestion *question) {
    SearchTask task = *whole;
    task.judges_forced_move = false;
    if (question->skips_rates) return task;
    task.limits.deadline = deadline_after_share(task.limits.deadline, LEVEL_SHARE);
    task.on_progress = NULL;
    task.lines = 1;
    return task;
}

static bool search_at_a_level(const SearchTask *task, const MoveQuestion *question, Symmetry turn,
                              MoveAnswer *answer) {
    SearchResult *result = &answer->search;
    SearchTask handicapped = level_task(task, question);
    if (!level_search(&handicapped, question->level, (uint64_t)question->seed, result))
        return false;
    answer->best = result->lines[0];
    if (!question->skips_rates && !level_rates(task, result, &answer->best)) return false;
    if (!question->rates_moves) return true;
    SearchResult survey = {0};
    if (!move_survey(task, question, turn, &survey, &answer->move_grid)) return false;
    result->nodes += survey.nodes;
    result->cpu_ms += survey.cpu_ms;
    return true;
}

static bool search_and_finish(const SearchTask *task, const Relay *relay, Symmetry turn,
                              MoveAnswer *answer) {
    const MoveQuestion *question = relay->question;
    SearchResult *result = &answer->search;
    bool searched = question->level > 0 ? search_at_a_level(task, question, turn, answer) &&
                                              finish_lines(relay, &answer->best, 1)
                                        : search_at_full_strength(task, relay, turn, answer);
    if (!searched || !finish_lines(relay, result->lines, result->line_count)) return false;
    if (question->level == 0) answer->best = result->lines[0];
    return true;
}

/* A crowded table can lose so much of a proof that it has no line. */
static bool has_lost_its_proof(const MoveAnswer *answer) {
    return answer->search.stopped_by == STOP_PROVEN && !score_is_proven(answer->best.score);
}

/* What is left of an old proof would only end the search early again, so a new tag hides it. */
static bool search_until_whole(SearchTask task, const Relay *relay, Symmetry turn,
                               MoveAnswer *answer) {
    if (!search_and_finish(&task, relay, turn, answer)) return false;
    SearchResult *result = &answer->search;
    uint64_t nodes = result->nodes;
    double cpu_ms = result->cpu_ms;
    bool has_room =
        now_ms() < task.limits.deadline && (!task.limits.nodes || 2 * nodes < task.limits.nodes);
    if (has_lost_its_proof(answer) && task.table == &relay->engine->shared && has_room) {
        MoveAnswer first = *answer;
        task.table_tag = (unsigned)random_mix((uint64_t)(now_ms() * 1e6));
        task.on_progress = NULL; /* it would begin again at depth 1 */
        if (task.limits.nodes) task.limits.nodes -= nodes;
        if (!search_and_finish(&task, relay, turn, answer)) return false;
        nodes += result->nodes;
        cpu_ms += result->cpu_ms;
        if (!score_is_proven(answer->best.score)) *answer = first;
        result->nodes = nodes;
        result->cpu_ms = cpu_ms;
    }
    if (has_lost_its_proof(answer)) result->stopped_by = STOP_SETTLED;
    return true;
}

bool move_search(Engine *engine, const MoveQuestion *question, const Occasion *occasion,
                 const PointSet *choices, MoveAnswer *answer) {
    bool shared = move_wants_shared_table(question);
    /* A private search sees every orientation of a position as the same one. A shared one may not:
     * the standard orientation changes from move to move, which would hide what the table holds. */
    Symmetry turn = shared && engine->shared_bytes ? (Symmetry){question->position.size, 0}
                                                   : standard_turn(question, choices);
    SearchTask task = task_for(engine, question, occasion, choices, turn);
    Relay relay = {engine, question, &task.position, turn_back(turn)};
    task.limits =
        (SearchLimits){occasion_begin(occasion, &answer->effort), (uint64_t)question->limits.nodes,
                       question->limits.depth, saves_time(&question->timing, &answer->plan)};
    task.on_progress = question->on_progress ? relay_progress : NULL;
    task.progress_context = &relay;
    Workload workload = workload_of(&task, shared, answer->plan.budget);
    if (question->level > 0 && !question->rates_moves)
        workload.nodes = (double)level_limits(question->level, task.limits).nodes +
                         (question->skips_rates ? 0 : 2 * LEVEL_RATING_NODES);
    TranspositionTable spare;
    Loan loan = {task.host, task.limits.deadline,
                 .workspace =
                     wants_survey(question) ? SURVEY_WORKSPACE_BYTES : SEARCH_WORKSPACE_BYTES};
    task.table = resources_table(engine, shared, workload, &loan, &spare);
    if (task.table == &engine->shared) task.countermove_cache = engine->countermove_cache;
    bool searched = task.table && search_until_whole(task, &relay, turn, answer);
    resources_return(&loan, &spare);
    answer->effort.nodes = answer->search.nodes;
    return searched;
}
