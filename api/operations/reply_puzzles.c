#include "api/operations/reply_puzzles.h"

#include "api/names.h"
#include "api/operations/reply.h"

void reply_puzzles(Buffer *out, const Game *game, const ReviewAnswer *answer) {
    write_open_array(out, "puzzles");
    for (int i = 0; i < answer->puzzle_count; i++) {
        const Puzzle *puzzle = &answer->puzzles[i];
        const Verdict *verdict = &answer->verdicts[puzzle->ply - 1];
        write_open_object(out, NULL);
        write_integer(out, "ply", puzzle->ply);
        write_string(out, "player", colour_names[verdict->player]);
        reply_point(out, "move", verdict->best.moves[0], game->start.size);
        write_integer(out, "mate", score_mate(verdict->best.score));
        write_bool(out, "played", puzzle->was_played);
        if (puzzle->uniqueness == UNIQUENESS_UNSETTLED) write_null(out, "unique");
        else write_bool(out, "unique", puzzle->uniqueness == UNIQUENESS_UNIQUE);
        write_close_object(out);
    }
    write_close_array(out);
}
