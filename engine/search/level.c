#include "engine/search/level.h"

#include <assert.h>

#include "engine/board/board.h"
#include "engine/board/random.h"

/* These are a promise to players: do not change them as the engine improves. */
static const struct {
    int depth, nodes;
    int overlooked_percent, overlooked_defences_percent;
} levels[MAX_LEVEL] = {
    {1, 300, 80, 35},          {1, 300, 60, 12},         {1, 400, 35, 0},
    {2, 600, 22, 0},           {4, 1200, 14, 0},         {6, 2500, 8, 0},
    {MAX_DEPTH, 5000, 4, 0},   {MAX_DEPTH, 15000, 2, 0}, {MAX_DEPTH, 50000, 1, 0},
    {MAX_DEPTH, 200000, 0, 0},
};

SearchLimits level_limits(int level, SearchLimits limits) {
    assert(level >= 1 && level <= MAX_LEVEL);
    uint64_t nodes = (uint64_t)levels[level - 1].nodes;
    if (!limits.nodes || limits.nodes > nodes) limits.nodes = nodes;
    if (!limits.depth || limits.depth > levels[level - 1].depth)
        limits.depth = levels[level - 1].depth;
    return limits;
}

/* No level overlooks a five, its own or the opponent's. */
static PointSet moves_noticed(const SearchTask *task, int level, uint64_t seed) {
    Board board;
    board_setup(&board, &task->position);
    Colour us = board.to_play, them = opponent_of(us);
    if (board_has(&board, us, THREAT_FIVE) || board_has(&board, them, THREAT_FIVE))
        return task->choices;
    bool urgent =
        board_has(&board, them, THREAT_OPEN_FOUR) || board_has(&board, us, THREAT_OPEN_FOUR);
    int percent = urgent ? levels[level - 1].overlooked_defences_percent
                         : levels[level - 1].overlooked_percent;
    seed = random_mix(seed) ^ board.hash;
    PointSet noticed = task->choices;
    int count = 0;
    SetCursor cursor = set_cursor(&task->choices);
    for (Point move; (move = set_next(&cursor));) {
        if (random_below(&seed, 100) < percent && set_has(&board.near, move))
            set_remove(&noticed, move);
        else count += set_has(&board.near, move);
    }
    return count >= max_int(task->lines, 1) ? noticed : task->choices;
}

bool level_search(const SearchTask *task, int level, uint64_t seed, SearchResult *result) {
    if (!level) return search_run(task, result);
    SearchTask handicapped = *task;
    handicapped.threads = 1;
    handicapped.eval = EVAL_PATTERNS;
    handicapped.table_tag = (unsigned)level; /* so that no level learns from a stronger one */
    handicapped.choices = moves_noticed(task, level, seed);
    PointSet overlooked = task->choices;
    set_subtract(&overlooked, &handicapped.choices);
    handicapped.overlooks_moves = !set_is_empty(&overlooked);
    return search_run(&handicapped, result);
}
