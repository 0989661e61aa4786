/* What Gomoku tells the time controller. */
#pragma once

#include "engine/board/position.h"

/* How many more moves the side to move should plan for: at least 1, at most what fits. */
int game_remaining_moves(const Position *position);
