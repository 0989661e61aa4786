/* The search: a position and limits in, ranked moves out. It keeps nothing but what the caller's
 * table holds, so with one thread, an empty table and no deadline reached it always gives the same
 * answer. */
#pragma once

#include "engine/search/task.h"

/* False only when memory is short. */
bool search_run(const SearchTask *task, SearchResult *result);

/* The same in steps, for a caller that has other work to do between iterations. */
typedef struct Search Search;

/* NULL when memory is short. The task must outlive the search. */
Search *search_begin(const SearchTask *task);

/* One more iteration. False once the search has stopped. */
bool search_iterate(Search *search);
uint64_t search_nodes(const Search *search);

/* Frees the search. If it had not stopped, it counts as cancelled. */
void search_end(Search *search, SearchResult *result);
