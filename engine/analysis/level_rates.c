#include "engine/analysis/level_rates.h"

#include <string.h>

#include "engine/clock/stopwatch.h"
#include "engine/search/search.h"

/* Of the time, so that some is left to rate the level's own move. */
#define SHARE_FOR_THE_POSITION 0.8

static SearchTask rating_task(const SearchTask *whole, uint64_t nodes) {
    SearchTask task = *whole;
    task.limits = limits_capped(task.limits, (double)nodes);
    task.threads = 1;
    task.on_progress = NULL;
    return task;
}

static int place_of(const SearchResult *result, Point move) {
    int place = 0;
    while (place < result->line_count && result->lines[place].moves[0] != move) place++;
    return place;
}

/* Puts the line of an unlisted move in the last place. */
static bool rate_alone(const SearchTask *whole, Point move, SearchResult *rated) {
    SearchTask task = rating_task(whole, LEVEL_RATING_NODES / 4);
    task.choices = (PointSet){0};
    set_add(&task.choices, move);
    task.judges_forced_move = true;
    SearchResult alone;
    if (!search_run(&task, &alone)) return false;
    SearchLine *last = &rated->lines[rated->line_count - 1], own = alone.lines[0];
    /* The longer search found it no better than the listed moves. */
    if (!score_is_proven(own.score)) own.score = min_int(own.score, score_doubted(last->score));
    *last = own;
    rated->nodes += alone.nodes;
    rated->cpu_ms += alone.cpu_ms;
    return true;
}

bool level_rates(const SearchTask *task, SearchResult *result, SearchLine *best) {
    SearchTask position = rating_task(task, LEVEL_RATING_NODES);
    position.limits.deadline = deadline_after_share(task->limits.deadline, SHARE_FOR_THE_POSITION);
    SearchResult rated;
    if (!search_run(&position, &rated)) return false;
    *best = rated.lines[0];
    const SearchLine *chosen = &result->lines[0];
    if (place_of(&rated, chosen->moves[0]) == rated.line_count &&
        !rate_alone(task, chosen->moves[0], &rated))
        return false;
    int place = place_of(&rated, chosen->moves[0]);
    SearchLine own = rated.lines[place];
    /* A proof holds whoever found it. */
    if (chosen->score >= SCORE_PROVEN && chosen->score > own.score) own = *chosen;
    if (own.score > best->score) *best = own;
    memmove(&rated.lines[1], &rated.lines[0], (size_t)place * sizeof own);
    rated.lines[0] = own;
    rated.nodes += result->nodes;
    rated.cpu_ms += result->cpu_ms;
    *result = rated;
    return true;
}
