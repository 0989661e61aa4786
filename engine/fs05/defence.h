/* FS05's more-delay defence: the square that spoils most of the opponent's coming threats. */
#pragma once

#include "engine/fs05/grids.h"

typedef struct {
    int urgency;  /* the guide's baco: 0, 1 or 2 */
    Point square; /* NO_POINT when urgency is 0 */
} DelayDefence;

/* For the side to move. */
DelayDefence delay_defence(const Board *board, const Grids *grids);
