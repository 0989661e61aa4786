#include "api/operations/picture.h"

#include "api/names.h"

static PointSet forbidden_in(const Position *position) {
    PointSet forbidden = {0};
    if (position->rule != RULE_RENJU) return forbidden;
    Board board;
    board_setup(&board, position);
    for (int y = 0; y < position->size; y++)
        for (Point point = point_at(0, y); point < point_at(position->size, y); point++)
            if (board_is_empty(&board, point) && renju_foul(&board, point))
                set_add(&forbidden, point);
    return forbidden;
}

static void tell_ending(Picture *picture, const Game *game) {
    static const char *const fouls[] = {[ENDING_OVERLINE] = "six or more in a row",
                                        [ENDING_DOUBLE_FOUR] = "a double four",
                                        [ENDING_DOUBLE_THREE] = "a double three"};
    const Outcome *outcome = &game->outcome;
    Buffer *caption = &picture->caption;
    if (outcome->status == STATUS_DRAW) {
        buffer_printf(caption, "The game is a draw: %s.",
                      outcome->ending == ENDING_FULL_BOARD ? "the board is full"
                                                           : "Black has no legal move");
    } else if (outcome->ending == ENDING_FIVE) {
        buffer_printf(caption, "%s has won, with five %sin a row.",
                      side_name(outcome->status == STATUS_BLACK_WON ? BLACK : WHITE),
                      outcome->line_length > 5 ? "or more " : "");
    } else {
        buffer_printf(caption, "White has won: Black made %s, which is forbidden.",
                      fouls[outcome->ending]);
        Marks *foul = &picture->diagram.marks[MARK_RING];
        if (game->move_count) set_add(&foul->points, game->moves[game->move_count - 1]);
        foul->meaning = "the forbidden move";
    }
}

void picture_start(Picture *picture, const Request *request) {
    const Game *game = &request->game;
    *picture = (Picture){.diagram = {.position = game->position,
                                     .moves = game->moves,
                                     .move_count = game->move_count,
                                     .five = game->outcome.line,
                                     .five_length = game->outcome.line_length,
                                     .players = {buffer_span(&request->facts.texts[FACT_BLACK]),
                                                 buffer_span(&request->facts.texts[FACT_WHITE])}}};
    if (game->outcome.status != STATUS_ONGOING) tell_ending(picture, game);
    else
        picture->diagram.marks[MARK_CROSS] =
            (Marks){forbidden_in(&game->position), "forbidden to Black"};
}

/* Without this, Black would seem to overlook a four. */
static void tell_foul_trap(Picture *picture, const Game *line) {
    if (line->move_count < 2 || line->outcome.status != STATUS_WHITE_WON) return;
    Position before_block = line->start;
    for (int i = 0; i < line->move_count - 2; i++) position_play(&before_block, line->moves[i]);
    PointSet forbidden = forbidden_in(&before_block);
    Point last = line->moves[line->move_count - 1];
    if (set_has(&forbidden, last))
        buffer_printf(&picture->caption, " Black cannot block at %s, which is forbidden.",
                      point_name(last, before_block.size).text);
}

void picture_add_win(Picture *picture, const Point *line, int length, bool is_threat) {
    Diagram *diagram = &picture->diagram;
    Game game = {.start = diagram->position};
    if (is_threat) game.moves[game.move_count++] = PASS;
    for (int i = 0; i < length; i++) game.moves[game.move_count++] = line[i];
    memcpy(picture->line, game.moves, sizeof picture->line);
    diagram->line = picture->line;
    diagram->line_length = game.move_count;
    diagram->line_meaning = is_threat ? "the threat" : "the winning line";
    game_replay(&game);
    picture->outcome = game.outcome;
    diagram->five = picture->outcome.line;
    diagram->five_length = picture->outcome.line_length;
    tell_foul_trap(picture, &game);
}

void picture_tell_win(Picture *picture, Point move, int plies) {
    const Diagram *diagram = &picture->diagram;
    buffer_printf(&picture->caption, "%s to play and win: %s ",
                  side_name(diagram->position.to_play),
                  point_name(move, diagram->position.size).text);
    if (plies == 1) buffer_append_text(&picture->caption, "makes five.");
    else buffer_printf(&picture->caption, "forces five by move %d.", diagram->move_count + plies);
}

void picture_finish(Picture *picture, Buffer *out) {
    picture->diagram.caption = buffer_span(&picture->caption);
    diagram_write(out, &picture->diagram);
    out->failed |= picture->caption.failed;
    buffer_free(&picture->caption);
}
