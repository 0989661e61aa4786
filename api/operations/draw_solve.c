#include "api/operations/draw_solve.h"

#include "api/names.h"
#include "api/operations/picture.h"

static const char *const kinds_of_win[] = {[SOLVE_FOURS] = "win by fours",
                                           [SOLVE_FOURS_AND_THREES] = "win by fours and threes",
                                           [SOLVE_ANY] = "forced win"};

static void add_win(Picture *picture, const SolveResult *result) {
    const Solution *win = &result->own;
    picture_tell_win(picture, win->line[0], win->plies);
    picture_add_win(picture, win->line, win->length, false);
    Marks *others = &picture->diagram.marks[MARK_SQUARE];
    others->meaning = "another first move that wins";
    for (int i = 0; i < result->winning_moves.count; i++)
        set_add(&others->points, result->winning_moves.moves[i].move);
    set_remove(&others->points, win->line[0]);
}

static void add_threat(Picture *picture, const SolveResult *result, const char *kind) {
    const Position *position = &picture->diagram.position;
    const Solution *threat = &result->threat;
    buffer_printf(&picture->caption,
                  " %s threatens a %s, starting at %s: this is the line if %s passes.",
                  side_name(opponent_of(position->to_play)), kind,
                  point_name(threat->line[0], position->size).text, side_name(position->to_play));
    picture_add_win(picture, threat->line, threat->length, true);
    picture->diagram.marks[MARK_SQUARE] =
        (Marks){result->defences, "a move that stops or delays it"};
    if (!set_is_empty(&result->undecided))
        buffer_append_text(&picture->caption, " Not every defence was checked.");
    else if (set_is_empty(&result->defences))
        buffer_append_text(&picture->caption, " No move stops it.");
}

static void add_findings(Picture *picture, const SolveResult *result, const char *kind) {
    const char *mover = side_name(picture->diagram.position.to_play);
    if (result->own.result == SOLVED_WIN) {
        add_win(picture, result);
        return;
    }
    if (result->own.result == SOLVED_NONE)
        buffer_printf(&picture->caption, "%s to play, and has no %s.", mover, kind);
    else
        buffer_printf(&picture->caption, "%s to play. No %s was found within the search's limits.",
                      mover, kind);
    if (result->threat.result == SOLVED_WIN) add_threat(picture, result, kind);
    else if (result->threat.result == SOLVED_NONE)
        buffer_printf(&picture->caption, " %s does not threaten one.",
                      side_name(opponent_of(picture->diagram.position.to_play)));
}

void draw_solve(Buffer *out, Request *request, const Answer *answer) {
    Picture picture;
    picture_start(&picture, request);
    if (request->game.outcome.status == STATUS_ONGOING)
        add_findings(&picture, &answer->solve.findings, kinds_of_win[request->question.solve.mode]);
    picture_finish(&picture, out);
}
