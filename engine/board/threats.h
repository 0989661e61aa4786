/* Finding a side's threats, and exactly the points that stop them. */
#pragma once

#include "engine/board/board.h"

/* A point where `colour` may legally make exactly this threat (a four or better), or NO_POINT. */
Point threats_find(const Board *board, Colour colour, Threat threat);

/* All the points where it would, forbidden ones included. */
PointSet threats_points(const Board *board, Colour colour, Threat threat);

/* `threat` is THREAT_FIVE or THREAT_OPEN_FOUR. If `attacker` can legally make it, returns true and
 * gives the empty points, forbidden ones included, where one stone leaves it no way to. */
bool threats_stoppers(const Board *board, Colour attacker, Threat threat, PointSet *stoppers);

/* Whether a white stone off the lines of Black's open four might make that four forbidden, so
 * that threats_stoppers() does not list every defence. */
bool threats_depend_on_fouls(const Board *board, Colour attacker);

/* The most natural legal move for a side that cannot stop a five, or NO_POINT if it has none. */
Point threats_last_stand(const Board *board);
