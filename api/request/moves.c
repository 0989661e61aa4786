#include "api/request/moves.h"

#include <stdio.h>

#include "api/names.h"
#include "api/text/text.h"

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

bool game_check(Game *game, const char *field, Problem *problem) {
    static const char *const reasons[] = {
        [REPLAY_AFTER_END] = "comes after the end of the game; remove it or check the rule",
        [REPLAY_AFTER_FOUL] = "comes after Black lost on a forbidden point; end the game there",
        [REPLAY_OCCUPIED] = "is on an occupied point; correct or remove it",
    };
    Replay replay = game_replay(game);
    if (replay.fault == REPLAY_LEGAL) return true;
    if (replay.fault == REPLAY_TWO_WINNERS)
        return problem_set(problem, PROBLEM_CONTRADICTION, field,
                           "Both sides have a winning line on this board; remove one.");
    return problem_set(problem, PROBLEM_ILLEGAL_MOVE, field, "%sMove %d (%s) %s.",
                       line_prefix(game->lines[replay.index]).text, replay.index + 1,
                       point_name(game->moves[replay.index], game->start.size).text,
                       reasons[replay.fault]);
}
