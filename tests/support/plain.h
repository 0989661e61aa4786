/* The rules written slowly and plainly, with no tables: the twin that the engine must agree with.
 */
#pragma once

#include "engine/board/renju.h"

bool plain_is_empty(const Position *position, Point point);

/* These judge a stone of `colour` put on the empty `point`. */
bool plain_wins(const Position *position, Point point, Colour colour);
Foul plain_foul(const Position *position, Point point);
bool plain_allows(const Position *position, Point point, Colour colour);

/* SHAPE_FIVE, SHAPE_OPEN_FOUR, SHAPE_FOUR, SHAPE_FOUL, SHAPE_THREE for any three,
 * SHAPE_CLOSED_THREE, or SHAPE_DEAD for anything less. */
Shape plain_shape(const Position *position, Point point, Colour colour, int direction);
