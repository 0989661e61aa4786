/* Handicaps. A level caps the search and overlooks some moves at random, as people do. */
#pragma once

#include "engine/search/search.h"

enum { MAX_LEVEL = 10 };

/* `level` is from 1 to MAX_LEVEL. */
SearchLimits level_limits(int level, SearchLimits limits);

/* search_run() at a level, or at full strength for level 0. The task's limits are already capped.
 */
bool level_search(const SearchTask *task, int level, uint64_t seed, SearchResult *result);
