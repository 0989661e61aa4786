/* Carries the Replies that a search has learnt over to the same side's next move. Requests name no
 * game, so a page is filed under the stones after the move that was chosen, and a later search
 * finds it by leaving out each of its opponent's stones in turn.
 *
 * Locks: the notebook's own mutex guards its pages, so any thread may use it. */
#pragma once

#include "engine/search/replies.h"
#include "engine/search/task.h"

/* NULL when memory is short. */
Notebook *notebook_create(void);
void notebook_destroy(Notebook *notebook);
void notebook_clear(Notebook *notebook);

/* Both use the task's notebook, if it has one. `board` holds the task's position. */
void notebook_write(const SearchTask *task, const Board *board, Point chosen,
                    const Replies *replies);
/* Leaves `replies` alone if there is no page. */
void notebook_read(const SearchTask *task, const Board *board, Replies *replies);
