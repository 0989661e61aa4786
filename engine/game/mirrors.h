/* Which moves are the same in a position's shape. The renju federation's rule against symmetric
 * fifth moves looks only at the stones, so the axis need not pass through the board's centre. */
#pragma once

#include "engine/board/position.h"

/* The points on the board that mirror `point`, itself included. */
PointSet mirrors_of(const Position *position, Point point);

/* Of each group of `points` that mirror each other, the one nearest to the board's centre. */
PointSet without_mirrors(const Position *position, const PointSet *points);
