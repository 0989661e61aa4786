/* Iterative deepening, and when to stop. */
#include "engine/search/search.h"

#include <assert.h>

#include "engine/clock/stopwatch.h"
#include "engine/search/countermove_cache.h"
#include "engine/search/helpers.h"
#include "engine/search/principal_variation.h"
#include "engine/search/root_proof.h"
#include "engine/search/time_manager.h"

enum {
    /* Spent on judging a move that must be played anyway, or on shortening a proven win. */
    COURTESY_NODES = 4000,
    /* Off the clock, a forced move that seems to win gets the chance to be proven. */
    PROMISING_NODES = 100000,
    LEAST_SHORTENING_NODES = 60000,
};

#define SHORTENING_SHARE 0.25 /* of the time that is left */

struct Search {
    const SearchTask *task;
    Root *root;
    Helpers helpers;
    double started, cpu_started;
    TimeManager time_manager;
    StopReason stopped_by;
};

static void collect(Search *search, SearchResult *result) {
    Root *root = search->root;
    result->line_count = root->depth ? root->line_count : 1;
    LineReader reader;
    line_reader_open(&reader, &root->searcher, NULL);
    for (int i = 0; i < result->line_count; i++) {
        assert(set_has(&search->task->choices, root->moves[i].move));
        line_read(&reader, root->moves[i].move, root->moves[i].score, root->depth,
                  &result->lines[i]);
    }
    line_reader_close(&reader);
    sort_result_lines(result, 0);
    /* The best line speaks for the position, whose loss is not proven while another move is open.
     */
    if (result->lines[0].score < 0 && (root_live_moves(root) || search->task->overlooks_moves))
        result->lines[0].score = score_doubted(result->lines[0].score);
    result->depth = root->depth;
    result->from_book = false;
    result->threads = 1 + search->helpers.count;
    result->nodes = search_nodes(search);
    result->cpu_ms = thread_cpu_ms() - search->cpu_started;
}

/* Only a proof's length is at stake, so the effort follows what the proof itself took. */
static void shorten_proof(Search *search) {
    const SearchTask *task = search->task;
    Limiter *limiter = &search->root->searcher.limiter;
    double deadline = limiter->deadline;
    uint64_t nodes = COURTESY_NODES + limiter->nodes / 16;
    if (task->shortens_at_length) {
        nodes = LEAST_SHORTENING_NODES + 4 * limiter->nodes;
        limiter->deadline = deadline_after_share(deadline, SHORTENING_SHARE);
    }
    limiter_narrow(limiter, nodes);
    root_shorten(search->root, limits_last_depth(&task->limits));
    limiter->deadline = deadline;
}

static bool is_settled(const Search *search) {
    double share = time_manager_share(&search->time_manager, root_effort(search->root));
    return now_ms() - search->started > share * (search->task->limits.deadline - search->started);
}

static StopReason reason_to_stop(Search *search) {
    Root *root = search->root;
    const SearchTask *task = search->task;
    uint64_t nodes = root->searcher.limiter.nodes;
    if (root_is_proven(root)) return STOP_PROVEN;
    if (root->searcher.limiter.stop) return root->searcher.limiter.stop;
    bool only_move = root->line_count == 1 && root_live_moves(root) == 1;
    bool promising = root->moves[0].score >= PROMISING_SCORE && !task->limits.saves_time;
    if ((root->forced || (only_move && task->limits.saves_time)) && !task->judges_forced_move &&
        nodes > (promising ? PROMISING_NODES : COURTESY_NODES))
        return STOP_FORCED;
    return task->limits.saves_time && is_settled(search) ? STOP_SETTLED : STOP_NONE;
}

Search *search_begin(const SearchTask *task) {
    assert(task->table && task->lines <= MAX_LINES);
    Search *search = calloc(1, sizeof *search);
    if (!search) return NULL;
    search->task = task;
    search->started = now_ms();
    search->cpu_started = thread_cpu_ms();
    search->root =
        root_create(task, limiter_start(task->host, task->limits.deadline, task->limits.nodes));
    if (!search->root) {
        free(search);
        return NULL;
    }
    helpers_start(&search->helpers, task);
    if (task->limits.nodes && search->helpers.count) {
        uint64_t lent =
            task->limits.nodes / (uint64_t)task->threads * (uint64_t)search->helpers.count;
        limiter_narrow(&search->root->searcher.limiter, task->limits.nodes - lent);
    }
    return search;
}

static void report_progress(Search *search) {
    SearchResult so_far = {0};
    collect(search, &so_far);
    search->task->on_progress(search->task->progress_context, &so_far);
}

bool search_iterate(Search *search) {
    const SearchTask *task = search->task;
    Root *root = search->root;
    int depth_before = root->depth;
    if (search->helpers.count) {
        helpers_iterate(&search->helpers, root);
    } else {
        root_deepen(root);
        if (root_proof_is_due(root)) root_prove(root);
    }
    time_manager_note(&search->time_manager, root->moves[0].move, root->moves[0].score);
    if (task->on_progress && root->depth > depth_before) report_progress(search);
    search->stopped_by = reason_to_stop(search);
    if (search->stopped_by == STOP_PROVEN) shorten_proof(search);
    if (!search->stopped_by && root->depth >= limits_last_depth(&task->limits))
        search->stopped_by = STOP_DEPTH;
    return !search->stopped_by;
}

uint64_t search_nodes(const Search *search) {
    return search->root->searcher.limiter.nodes + search->helpers.nodes;
}

void search_end(Search *search, SearchResult *result) {
    double helper_ms = helpers_finish(&search->helpers, search->root);
    collect(search, result);
    result->cpu_ms += helper_ms;
    result->stopped_by = search->stopped_by ? search->stopped_by : STOP_CANCELLED;
    const Searcher *searcher = &search->root->searcher;
    countermove_cache_store(search->task, &searcher->board, search->root->moves[0].move,
                            &searcher->history.countermoves);
    root_destroy(search->root);
    free(search);
}

bool search_run(const SearchTask *task, SearchResult *result) {
    Search *search = search_begin(task);
    if (!search) return false;
    while (search_iterate(search)) continue;
    search_end(search, result);
    return true;
}
