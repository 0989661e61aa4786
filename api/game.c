#include "api/game.h"

#include <stdio.h>

#include "api/names.h"
#include "api/text.h"
#include "engine/board/referee.h"

LinePrefix line_prefix(int line) {
    LinePrefix prefix = {0};
    if (line) snprintf(prefix.text, sizeof prefix.text, "Line %d: ", line);
    return prefix;
}

bool game_add_move(Game *game, Point move, Origin origin) {
    if (game->move_count == MAX_GAME_MOVES)
        return problem_set(origin.problem, PROBLEM_ILLEGAL_MOVE, origin.field,
                           "%sA game may have at most %d moves, passes included.",
                           line_prefix(origin.line).text, MAX_GAME_MOVES);
    game->lines[game->move_count] = origin.line;
    game->moves[game->move_count++] = move;
    return true;
}

bool game_add_stone(Game *game, int x, int y, Span written, Origin origin) {
    int size = game->start.size;
    if (x < 0 || y < 0 || x >= size || y >= size)
        return problem_set(origin.problem, PROBLEM_ILLEGAL_MOVE, origin.field,
                           "%sMove %d (%s) is off the %dx%d board; correct it or the size.",
                           line_prefix(origin.line).text, game->move_count + 1,
                           text_excerpt(written).text, size, size);
    return game_add_move(game, point_at(x, y), origin);
}

static bool refuse_move(const Game *game, int index, const char *why, const char *field,
                        Problem *problem) {
    return problem_set(problem, PROBLEM_ILLEGAL_MOVE, field, "%sMove %d (%s) %s.",
                       line_prefix(game->lines[index]).text, index + 1,
                       point_name(game->moves[index], game->start.size).text, why);
}

bool game_replay(Game *game, const char *field, Problem *problem) {
    Board board;
    board_setup(&board, &game->start);
    game->position = game->start;
    if (!referee_judge(&board, &game->outcome))
        return problem_set(problem, PROBLEM_CONTRADICTION, field,
                           "Both sides have a winning line on this board; remove one.");
    for (int i = 0; i < game->move_count; i++) {
        Point move = game->moves[i];
        if (game->outcome.status != STATUS_ONGOING) {
            bool by_foul = game->outcome.status == STATUS_WHITE_WON && !game->outcome.line_length;
            return refuse_move(
                game, i,
                by_foul ? "comes after Black lost on a forbidden point; end the game there"
                        : "comes after the end of the game; remove it or check the rule",
                field, problem);
        }
        if (move != PASS && !board_is_empty(&board, move))
            return refuse_move(game, i, "is on an occupied point; correct or remove it", field,
                               problem);
        game->outcome = referee_play(&board, move);
        board_forget_history(&board);
        position_play(&game->position, move);
    }
    return true;
}
