/* The 26 openings of renju, by their traditional codes and names. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    const char *code, *name;
} NamedOpening;

/* The opening that a game's first three stones make, in any orientation, or NULL. */
const NamedOpening *named_opening(const Game *game);
