#include "engine/analysis/move_survey.h"

#include "engine/clock/stopwatch.h"
#include "engine/search/search.h"
#include "engine/search/survey.h"

/* Of the time, for the search that comes before a survey. It gets more if a proof may be near. */
#define SEARCH_SHARE 0.4
#define SHARE_OF_THE_REST_FOR_A_PROOF 0.85
#define SEARCH_SHARE_FOR_BALANCE 0.1 /* of the nodes too */
#define SURVEY_NODES_PER_NODE 0.6    /* on top of a node limit that the search may use whole */

bool move_survey(const SearchTask *task, const MoveQuestion *question, Symmetry turn,
                 SearchResult *result, MoveGrid *grid) {
    SurveyTerms terms = {question->rates_moves, question->balances, question->variety,
                         (uint64_t)question->seed};
    SearchTask survey = *task;
    double share = question->balances ? 1 - SEARCH_SHARE_FOR_BALANCE : SURVEY_NODES_PER_NODE;
    survey.limits.nodes = (uint64_t)ceil(share * (double)task->limits.nodes);
    Score scores[POINT_COUNT];
    if (!survey_run(&survey, &terms, result, scores)) return false;
    SetCursor cursor = set_cursor(&grid->rated);
    for (Point point; (point = set_next(&cursor));)
        grid->scores[point] = scores[turn_point(turn, point)];
    return true;
}

/* It must find any proof that it would find with no survey to follow. */
static bool search_before_survey(const SearchTask *whole, const MoveQuestion *question,
                                 SearchResult *result) {
    SearchTask task = *whole;
    double share = question->balances ? SEARCH_SHARE_FOR_BALANCE : SEARCH_SHARE;
    task.limits.deadline = deadline_after_share(whole->limits.deadline, share);
    if (question->balances) task.limits.nodes = (uint64_t)ceil(share * (double)task.limits.nodes);
    if (!search_run(&task, result)) return false;
    if (question->balances || result->stopped_by != STOP_TIME ||
        abs(result->lines[0].score) < PROMISING_SCORE)
        return true;
    task.limits.deadline =
        deadline_after_share(whole->limits.deadline, SHARE_OF_THE_REST_FOR_A_PROOF);
    if (task.limits.nodes > result->nodes) task.limits.nodes -= result->nodes;
    task.on_progress = NULL; /* it would begin again at depth 1 */
    SearchResult longer;
    if (!search_run(&task, &longer)) return false;
    uint64_t nodes = result->nodes + longer.nodes;
    double cpu_ms = result->cpu_ms + longer.cpu_ms;
    if (longer.depth >= result->depth || score_is_proven(longer.lines[0].score)) *result = longer;
    result->nodes = nodes;
    result->cpu_ms = cpu_ms;
    return true;
}

bool move_search_and_survey(const SearchTask *task, const MoveQuestion *question, Symmetry turn,
                            MoveAnswer *answer) {
    SearchResult *result = &answer->search;
    if (!search_before_survey(task, question, result)) return false;
    bool is_only_for_variety = !question->rates_moves && !question->balances;
    if (is_only_for_variety &&
        (score_is_proven(result->lines[0].score) || result->stopped_by == STOP_FORCED))
        return true;
    return move_survey(task, question, turn, result, &answer->move_grid);
}
