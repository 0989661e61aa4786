#include "server/gomocup/brain.h"

#include "engine/board/random.h"
#include "engine/board/referee.h"
#include "engine/clock/game_length.h"
#include "engine/clock/stopwatch.h"
#include "engine/clock/time_control.h"
#include "engine/fs05/move.h"
#include "engine/search/level.h"

enum {
    DEFAULT_TURN_MS = 5000,
    DEFAULT_TABLE_BYTES = 32 << 20,
    MAX_TABLE_BYTES = 256 << 20,
    PROGRAM_BYTES = 8 << 20,
    PIPE_OVERHEAD_MS = 1,
    MOVES_REMEMBERED = 16,
};

void brain_init(Brain *brain, Host host) {
    *brain = (Brain){.seed = (uint64_t)(now_ms() * 1e6),
                     .host = host,
                     .info = {.timeout_turn = NAN, .time_left = NAN}};
}

void brain_free(Brain *brain) { table_destroy(&brain->table); }

void brain_new_game(Brain *brain, int size) {
    brain->position = (Position){.size = size};
    table_destroy(&brain->table);
}

const char *brain_apply_rule(Brain *brain) {
    enum { EXACTLY_FIVE = 1, CONTINUOUS = 2, RENJU = 4, CARO = 8 };
    if (brain->info.rule < 0 || brain->info.rule >= RENJU + CARO)
        return "unknown rule; use 0, 1, 4, 8 or 9";
    int code = (int)brain->info.rule;
    if (code & CONTINUOUS) return "continuous games are not supported";
    Rule rule = code & RENJU          ? RULE_RENJU
                : code & CARO         ? (code & EXACTLY_FIVE ? RULE_CARO : RULE_CARO6)
                : code & EXACTLY_FIVE ? RULE_STANDARD
                                      : RULE_FREESTYLE;
    if (rule != brain->position.rule) table_destroy(&brain->table);
    brain->position.rule = rule;
    return NULL;
}

SearchLimits brain_limits(const Brain *brain, double asked) {
    const BrainInfo *info = &brain->info;
    SearchLimits limits = {
        .deadline = INFINITY,
        .nodes = (uint64_t)fmin(fmax(info->max_node, 0), 1e18),
        .depth = (int)fmin(fmax(info->max_depth, 0), MAX_DEPTH),
    };
    Clock clock = {.increment = fmax(info->time_increment, 0), .turn_limit = info->timeout_turn};
    clock.time_left =
        isnan(info->time_left) && info->timeout_match > 0 ? info->timeout_match : info->time_left;
    clock.has_time_left = clock.time_left < NO_TIME_LIMIT;
    clock.has_turn_limit = !isnan(clock.turn_limit);
    if (!clock.has_time_left && !clock.has_turn_limit) {
        if (!limits.nodes && !limits.depth) limits.deadline = asked + DEFAULT_TURN_MS;
        return limits;
    }
    if (clock.has_time_left) clock.overhead = PIPE_OVERHEAD_MS;
    /* Fast games are common here, and a floor of 100 ms would spend them in a few moves. */
    TimeControl control = TIME_CONTROL_DEFAULTS;
    control.min_time = 0;
    const Position *position = &brain->position;
    TimePlan plan = time_control_plan(&clock, &control, position_count(position, position->to_play),
                                      game_remaining_moves(position));
    limits.deadline = asked + plan.budget;
    limits.saves_time = time_control_saves(&clock) && !(clock.turn_limit < plan.suggested);
    return limits;
}

/* A table far larger than the game can fill would cost the first move its time in page faults. */
static bool prepare_table(Brain *brain, SearchLimits limits, bool keeps_table) {
    double memory = brain->info.max_memory;
    size_t allowed = memory > 0 ? (size_t)fmin(fmax(memory - PROGRAM_BYTES, 0), MAX_TABLE_BYTES)
                                : DEFAULT_TABLE_BYTES;
    double nodes = limits.nodes ? (double)limits.nodes
                                : fmax(limits.deadline - now_ms(), 0) * EXPECTED_NODES_PER_MS;
    size_t wanted = table_bytes_for(nodes * (keeps_table ? MOVES_REMEMBERED : 1), allowed);
    if (!keeps_table || brain->table_bytes > allowed || brain->table_bytes < wanted / 2)
        table_destroy(&brain->table);
    if (!brain->table.buckets && !table_create(&brain->table, brain->table_bytes = wanted))
        return false;
    table_age(&brain->table);
    return true;
}

const char *brain_search(Brain *brain, SearchLimits limits, SearchResult *result) {
    const char *error = brain_apply_rule(brain);
    if (error) return error;
    Board board;
    board_setup(&board, &brain->position);
    PointSet legal = referee_legal_moves(&board);
    if (set_is_empty(&legal)) return "there is no legal move";
    if (brain->one_ply) {
        Grids grids;
        grids_compute(&board, &grids);
        *result =
            (SearchResult){.lines = {{.moves = {fs05_choose(&board, &grids, &legal, 0).move}}}};
        return NULL;
    }
    int level = (int)fmin(fmax(brain->info.level, 0), MAX_LEVEL);
    SearchTask task = {
        .position = brain->position,
        .choices = legal,
        .limits = level ? level_limits(level, limits) : limits,
        .table = &brain->table,
        .host = &brain->host,
        .threads = (int)fmin(fmax(brain->info.thread_num, 1), MAX_THREADS),
    };
    /* A level must not grow stronger by remembering earlier searches. */
    return prepare_table(brain, task.limits, !level && !(brain->info.clear_hash > 0)) &&
                   level_search(&task, level, random_next(&brain->seed), result)
               ? NULL
               : "out of memory";
}
