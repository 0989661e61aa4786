/* A level handicaps the move, never the rates: those come from a short search at full strength.
 * Private to engine/analysis/. */
#pragma once

#include "engine/search/task.h"

enum { LEVEL_RATING_NODES = 20000 };

/* `result` comes with the level's move first. It keeps that move first, but gets its lines from
 * the full-strength `task`, whose effort is added. `best` is the position's own line. False when
 * memory is short. */
bool level_rates(const SearchTask *task, SearchResult *result, SearchLine *best);
