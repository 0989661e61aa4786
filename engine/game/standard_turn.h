#pragma once

#include "engine/board/symmetry.h"
#include "engine/game/game.h"

/* Brings all eight orientations of a game to the same one. */
Symmetry game_standard_turn(const Game *game);
