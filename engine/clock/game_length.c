#include "engine/clock/game_length.h"

int game_remaining_moves(const Position *position) {
    int stones = position_count(position, BLACK) + position_count(position, WHITE);
    int room = (position->size * position->size - stones + 1) / 2;
    /* Fitted to self-play: a game that has lasted is a balanced one, and tends to last longer
     * still. */
    return clamp_int(room, 1, max_int(20, 14 + stones / 4));
}
