/* Which open threes and fours a weak player fails to see. They miss the opponent's more often than
 * their own, and above all those that are broken, diagonal or away from the last moves.
 * Private to engine/search/. */
#pragma once

#include "engine/board/board.h"

typedef struct {
    PointSet stones; /* without these, the lines that were overlooked are harmless */
    PointSet points; /* where those lines would become an open four or a five */
} Oversight;

/* `odds` are those of overlooking the opponent's open three when it is solid, straight and was just
 * made. The board's last two moves, if it has them, are where the player is looking. */
Oversight oversight_draw(const Board *board, double odds, uint64_t seed);
