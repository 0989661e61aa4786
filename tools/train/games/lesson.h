/* Which positions of a self-play game are worth learning from, and among which moves. */
#pragma once

#include "engine/board/board.h"
#include "tools/train/games/record.h"

/* `step` led to the board's position. False if it was not searched, or is of a kind that the search
 * never evaluates. `moves` are those that the search would order; none if the best teaches nothing.
 */
bool lesson_at(Board *board, const Step *step, PointSet *moves);
