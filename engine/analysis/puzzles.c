#include "engine/analysis/puzzles.h"

/* The search's wins are seldom the shortest, so the solver gets to see longer ones too. */
enum { LONGEST_CANDIDATE = 2 * MAX_PUZZLE_PLIES };

/* Shortens the stage's win if it can. */
static Uniqueness study_win(const PuzzleHunt *hunt, Stage *stage) {
    SolveQuestion question = {
        stage->position,
        .mode = SOLVE_ANY,
        .limits.depth = min_int(score_mate(stage->best.score), MAX_PUZZLE_PLIES),
        .extras = {.shortest = true, .asks_if_unique = true},
        .ignores_threat = true,
    };
    SolveResult found;
    if (!hunt->solve(hunt->context, &question, &found) || found.own.result != SOLVED_WIN)
        return UNIQUENESS_UNSETTLED;
    if (win_at(found.own.plies) > stage->best.score) {
        stage->best = (SearchLine){win_at(found.own.plies), .length = found.own.length};
        memcpy(stage->best.moves, found.own.line, (size_t)found.own.length * sizeof(Point));
    }
    return found.winning_moves.count > 1     ? UNIQUENESS_SEVERAL
           : found.winning_moves.is_complete ? UNIQUENESS_UNIQUE
                                             : UNIQUENESS_UNSETTLED;
}

AnswerStatus puzzles_find(const PuzzleHunt *hunt, Series *series, ReviewAnswer *answer) {
    for (int index = 0; index < series->move_count; index++) {
        Stage *stage = &series->stages[index];
        int mate = score_mate(stage->best.score);
        if (!stage->is_judged || mate <= 0 || mate > LONGEST_CANDIDATE) continue;
        Uniqueness uniqueness = study_win(hunt, stage);
        if (score_mate(stage->best.score) <= MAX_PUZZLE_PLIES)
            answer->puzzles[answer->puzzle_count++] =
                (Puzzle){index + 1, stage[1].best.score <= -SCORE_PROVEN, uniqueness};
    }
    return ANSWERED;
}
