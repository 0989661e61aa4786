/* The player behind the Gomocup protocol: its game, its settings and its choice of move. */
#pragma once

#include "engine/search/search.h"

/* The INFO values, as last sent. */
typedef struct {
    double timeout_turn, timeout_match, time_left, time_increment;
    double max_memory, max_depth, max_node, thread_num, rule, level, clear_hash;
} BrainInfo;

#define NO_TIME_LIMIT 2147483647.0

typedef struct {
    Position position; /* its size is 0 before START */
    BrainInfo info;
    bool one_ply; /* play FS05's move instead of searching */
    uint64_t seed;
    Host host;
    Table table;
    size_t table_bytes; /* as asked for */
} Brain;

void brain_init(Brain *brain, Host host);
void brain_free(Brain *brain);
void brain_new_game(Brain *brain, int size);

/* Sets the position's rule from INFO. Returns NULL, or why that rule cannot be played. */
const char *brain_apply_rule(Brain *brain);

/* The limits of a move that was asked for at `asked`. */
SearchLimits brain_limits(const Brain *brain, double asked);

/* Chooses a move for the side to play. Returns NULL, or why there is no move. */
const char *brain_search(Brain *brain, SearchLimits limits, SearchResult *result);
