#include "engine/clock/game_length.h"

int game_remaining_moves(const Position *position) {
    int stones = position_count(position, BLACK) + position_count(position, WHITE);
    int room = (position->size * position->size - stones + 1) / 2;
    int played = position_count(position, position->to_play);
    return clamp_int(room, 1, max_int(26 - played, 16));
}
