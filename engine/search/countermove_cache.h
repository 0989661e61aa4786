/* Carries the Countermoves that a search has learnt over to the same side's next move. Requests
 * name no game, so a page is filed under the stones after the move that was chosen, and a later
 * search finds it by leaving out each of its opponent's stones in turn.
 *
 * Locks: the cache's own mutex guards its pages, so any thread may use it. */
#pragma once

#include "engine/search/task.h"
#include "engine/tactics/countermoves.h"

/* NULL when memory is short. */
CountermoveCache *countermove_cache_create(void);
void countermove_cache_destroy(CountermoveCache *countermove_cache);
void countermove_cache_clear(CountermoveCache *countermove_cache);

/* Both use the task's cache, if it has one. `board` holds the task's position. */
void countermove_cache_store(const SearchTask *task, const Board *board, Point chosen,
                             const Countermoves *countermoves);
/* Leaves `countermoves` alone if there is no page. */
void countermove_cache_probe(const SearchTask *task, const Board *board,
                             Countermoves *countermoves);
