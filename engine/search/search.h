/* The search: a position and limits in, ranked moves out. It keeps nothing but what the caller's
 * table holds, so with one thread, an empty table and no deadline reached it always gives the same
 * answer. */
#pragma once

#include "engine/search/task.h"

/* False only when memory is short. */
bool search_run(const SearchTask *task, SearchResult *result);
