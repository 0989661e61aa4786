/* cmocka, and the helpers that most unit tests want. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "engine/board/line.h"
#include "engine/board/random.h"
#include "engine/game/game.h"
#include "engine/search/task.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

Point named(const char *name, int size);
Game game_after(Rule rule, int size, const char *moves);
Position position_after(Rule rule, int size, const char *moves);

/* An empty point, usually close to the middle so that shapes form. The board is not full. */
Point random_move(const Board *board, uint64_t *seed);

/* An ongoing game of up to `plies` random legal moves, none of them a five. */
Position random_position(Rule rule, int size, int plies, uint64_t *seed);

/* With the built-in network and numbers, every legal move, no limit and no table. */
SearchTask search_task(const Position *position);
