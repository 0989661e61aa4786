#include "engine/game/named_openings.h"
#include "engine/board/symmetry.h"

enum { OF_EACH_KIND = 13 };

/* Third moves, from the centre. The second is straight up, or for the indirect ones up and right.
 */
static const struct {
    int right, up;
    NamedOpening opening;
} third_moves[2][OF_EACH_KIND] = {
    {{0, 2, {"D1", "Kansei"}},
     {1, 2, {"D2", "Keigetsu"}},
     {2, 2, {"D3", "Sosei"}},
     {1, 1, {"D4", "Kagetsu"}},
     {2, 1, {"D5", "Zangetsu"}},
     {1, 0, {"D6", "Ugetsu"}},
     {2, 0, {"D7", "Kinsei"}},
     {0, -1, {"D8", "Shogetsu"}},
     {1, -1, {"D9", "Kyugetsu"}},
     {2, -1, {"D10", "Shingetsu"}},
     {0, -2, {"D11", "Zuisei"}},
     {1, -2, {"D12", "Sangetsu"}},
     {2, -2, {"D13", "Yusei"}}},
    {{2, 2, {"I1", "Chosei"}},
     {2, 1, {"I2", "Kyogetsu"}},
     {2, 0, {"I3", "Kosei"}},
     {2, -1, {"I4", "Suigetsu"}},
     {2, -2, {"I5", "Ryusei"}},
     {1, 0, {"I6", "Ungetsu"}},
     {1, -1, {"I7", "Hogetsu"}},
     {1, -2, {"I8", "Rangetsu"}},
     {0, -1, {"I9", "Gingetsu"}},
     {0, -2, {"I10", "Myojo"}},
     {-1, -1, {"I11", "Shagetsu"}},
     {-1, -2, {"I12", "Meigetsu"}},
     {-2, -2, {"I13", "Suisei"}}},
};

static const NamedOpening *name_of(const Position *position, Point centre) {
    for (Symmetry turn = {position->size, 0}; turn.index < SYMMETRIES; turn.index++) {
        Position turned = turn_position(turn, position);
        set_remove(&turned.stones[BLACK], centre);
        for (int indirect = 0; indirect < 2; indirect++) {
            if (!set_has(&turned.stones[WHITE], centre - STRIDE + indirect)) continue;
            for (int i = 0; i < OF_EACH_KIND; i++) {
                int offset = third_moves[indirect][i].right - third_moves[indirect][i].up * STRIDE;
                if (set_has(&turned.stones[BLACK], centre + offset))
                    return &third_moves[indirect][i].opening;
            }
        }
    }
    return NULL;
}

const NamedOpening *named_opening(const Game *game) {
    Position position = game->start;
    Point centre = point_at(position.size / 2, position.size / 2);
    int set_up = position_count(&position, BLACK) + position_count(&position, WHITE);
    for (int i = 0; i < game->move_count && set_up + i < 3; i++) {
        if (set_up + i == 0 && game->moves[i] != centre) return NULL;
        position_play(&position, game->moves[i]);
    }
    bool may_have_a_name = position.size % 2 && set_has(&position.stones[BLACK], centre) &&
                           position_count(&position, BLACK) == 2 &&
                           position_count(&position, WHITE) == 1;
    return may_have_a_name ? name_of(&position, centre) : NULL;
}
