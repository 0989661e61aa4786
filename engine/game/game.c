#include "engine/game/game.h"

#include "engine/board/line.h"
#include "engine/board/referee.h"
#include "engine/game/standard_turn.h"

/* Whether Black could play in a corner, as it can with fewer stones around than any foul takes. */
static bool has_a_free_corner(const Lines *lines) {
    int black_stones = 0;
    for (int d = 0; d < DIRECTIONS; d++) {
        Window window = lines_window(lines, point_at(0, 0), d);
        if (window_stone(window, 0) != STONE_NONE) return false;
        black_stones += __builtin_popcount(window & ~(window >> 1) & LOW_BIT_OF_EACH_CELL);
    }
    return black_stones < 4;
}

/* Most games come nowhere near an end, and the line keys show that far sooner than a board.
 * False only means that the referee must look. */
static bool replays_quietly(Game *game) {
    Position *position = &game->position;
    *position = game->start;
    if (!set_is_empty(&position->stones[BLACK]) || !set_is_empty(&position->stones[WHITE]))
        return false;
    Lines lines;
    lines_clear(&lines, position->size);
    for (int i = 0; i < game->move_count; i++) {
        Point move = game->moves[i];
        if (move == PASS || position_stone(position, move) != STONE_NONE) return false;
        int threats = 0;
        for (int d = 0; d < DIRECTIONS; d++) {
            Shape shape =
                window_shape(position->rule, lines_window(&lines, move, d), position->to_play);
            if (shape == SHAPE_FIVE || shape == SHAPE_FOUL) return false;
            threats += shape_is_three(shape) || shape_is_four(shape);
        }
        if (threats > 1 && position->rule == RULE_RENJU && position->to_play == BLACK) return false;
        lines_toggle(&lines, move, stone_of(position->to_play));
        position_play(position, move);
    }
    game->outcome = (Outcome){.status = STATUS_ONGOING};
    return has_a_free_corner(&lines);
}

Replay game_replay(Game *game) {
    if (replays_quietly(game)) return (Replay){.fault = REPLAY_LEGAL};
    Board board;
    board_setup(&board, &game->start);
    game->position = game->start;
    if (!referee_judge(&board, &game->outcome)) return (Replay){.fault = REPLAY_TWO_WINNERS};
    for (int i = 0; i < game->move_count; i++) {
        Point move = game->moves[i];
        if (game->outcome.status != STATUS_ONGOING) {
            bool by_foul = game->outcome.status == STATUS_WHITE_WON && !game->outcome.line_length;
            return (Replay){by_foul ? REPLAY_AFTER_FOUL : REPLAY_AFTER_END, i};
        }
        if (move != PASS && !board_is_empty(&board, move)) return (Replay){REPLAY_OCCUPIED, i};
        game->outcome = referee_play(&board, move);
        board_forget_history(&board);
        position_play(&game->position, move);
    }
    return (Replay){.fault = REPLAY_LEGAL};
}

static bool comes_before(const Game *game, Symmetry a, Symmetry b) {
    for (int i = 0; i < game->move_count; i++) {
        Point by_a = turn_point(a, game->moves[i]), by_b = turn_point(b, game->moves[i]);
        if (by_a != by_b) return by_a < by_b;
    }
    return false;
}

Symmetry game_standard_turn(const Game *game) {
    Symmetry best = turn_to_standard(&game->start, NULL);
    Position standard = turn_position(best, &game->start);
    for (Symmetry turn = {best.size, 0}; turn.index < SYMMETRIES; turn.index++) {
        Position start = turn_position(turn, &game->start);
        if (!memcmp(start.stones, standard.stones, sizeof start.stones) &&
            comes_before(game, turn, best))
            best = turn;
    }
    return best;
}
