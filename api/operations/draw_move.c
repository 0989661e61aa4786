#include "api/operations/draw_move.h"

#include "api/names.h"
#include "api/operations/heat_maps.h"
#include "api/operations/picture.h"

/* False if the request asks for none. */
static bool fill_heat(HeatMap *heat, Request *request, const MoveAnswer *answer) {
    const Position *position = &request->game.position;
    bool rates_moves = request->question.move.rates_moves;
    /* All the grids are the default, which names none. */
    int named = __builtin_popcount(request->grids) % GRID_NAME_COUNT;
    if (named + rates_moves > 1)
        warnings_add(&request->warnings, "A diagram has room for one heat map, so %s.",
                     rates_moves ? "it shows only move_grid" : "name just one in \"grids\"");
    if (rates_moves) heat_of_moves(heat, &answer->move_grid, position->to_play);
    else if (named == 1)
        heat_of_grid(heat, &answer->grids, __builtin_ctz(request->grids), position->size);
    return rates_moves ? !set_is_empty(&answer->move_grid.rated) : named == 1;
}

static void tell_move(Buffer *caption, const MoveQuestion *question, const MoveAnswer *answer) {
    const char *mover = side_name(question->position.to_play);
    buffer_printf(caption, "%s to play. ", mover);
    if (question->chooser == CHOOSER_FS05) buffer_append_text(caption, "FS05");
    else if (question->level > 0)
        buffer_printf(caption, "Level %g", round(question->level * 100) / 100);
    else buffer_append_text(caption, "The engine");
    buffer_printf(caption, " chooses %s", point_name(answer->move, question->position.size).text);
    Score score = answer->search.lines[0].score;
    if (answer->searched && score_mate(score) < 0)
        buffer_printf(caption, ", but %s can force a win",
                      side_name(opponent_of(question->position.to_play)));
    buffer_append_text(caption, ".");
    if (answer->searched)
        buffer_printf(caption, " A club player's chances as %s are then about %.0f%%.", mover,
                      round(100 * score_chances(score)));
}

static void add_move(Picture *picture, const MoveQuestion *question, const MoveAnswer *answer) {
    Diagram *diagram = &picture->diagram;
    const SearchLine *line = &answer->search.lines[0];
    int mate = answer->searched ? score_mate(line->score) : 0;
    if (mate > 0) picture_tell_win(picture, answer->move, mate);
    else tell_move(&picture->caption, question, answer);
    if (diagram->heat) {
        /* Stones would hide the values. */
        set_add(&diagram->marks[MARK_RING].points, answer->move);
        diagram->marks[MARK_RING].meaning = "the chosen move";
    } else if (mate > 0) {
        picture_add_win(picture, line->moves, line->length, false);
    } else {
        diagram->line = &answer->move;
        diagram->line_length = 1;
        diagram->line_meaning = "the chosen move";
        diagram->five = answer->outcome_after.line;
        diagram->five_length = answer->outcome_after.line_length;
    }
}

void draw_move(Buffer *out, Request *request, const Answer *answer) {
    Picture picture;
    picture_start(&picture, request);
    HeatMap heat = {0};
    if (fill_heat(&heat, request, &answer->move)) picture.diagram.heat = &heat;
    if (answer->move.move != NO_POINT) add_move(&picture, &request->question.move, &answer->move);
    else if (request->game.outcome.status == STATUS_ONGOING)
        buffer_printf(&picture.caption, "%s to play.", side_name(request->game.position.to_play));
    picture_finish(&picture, out);
}
