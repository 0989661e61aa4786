/* Skill levels, as a thin layer over the one search. A level plays as people do: it may overlook a
 * three or a four, thinks of a few moves that look natural to the network's policy, and searches
 * only those, a little. A level promises a strength, not its moves. */
#pragma once

#include "engine/search/search.h"

static inline bool level_is_in_range(double level) { return level >= 0 && level <= MAX_LEVEL; }

#define LEVEL_SHARE 0.5 /* of the time, for a level's choice before the position is rated */

typedef struct {
    double oversight;   /* the odds of overlooking the opponent's plainest open three */
    double temperature; /* in logits of the policy: how far its candidates stray from the best */
    double candidates;  /* how many moves it thinks of, on average */
    double nodes;       /* for choosing among them, on average */
} Skill;

/* Between whole levels it is interpolated, and beyond the ends extrapolated. */
Skill level_skill(double level);

/* `limits`, capped at the most that the level may search. */
SearchLimits level_limits(double level, SearchLimits limits);

/* search_run() at a level, which is above 0. A level's scores are only its own opinion,
 * but one that is proven is true. */
bool level_search(const SearchTask *task, double level, uint64_t seed, SearchResult *result);
