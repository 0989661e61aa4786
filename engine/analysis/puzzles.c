#include "engine/analysis/puzzles.h"

#include "engine/analysis/difficulty.h"
#include "engine/analysis/themes.h"

/* The search's wins are seldom the shortest, so the solver gets to see longer ones too. */
enum { LONGEST_CANDIDATE = 2 * MAX_PUZZLE_PLIES };

typedef struct {
    Uniqueness uniqueness;
    PointSet solutions; /* the first moves that are known to win as soon */
} Study;

/* The line that the stage's verdict will give, which never begins with the game's pass. */
static SearchLine *advice_of(Stage *stage) {
    return stage->move == PASS ? &stage->other : &stage->best;
}

/* Shortens the stage's win if it can. */
static Study study_win(const PuzzleHunt *hunt, Stage *stage) {
    SearchLine *win = advice_of(stage);
    SolveQuestion question = {
        stage->position,
        .mode = SOLVE_ANY,
        .limits.depth = min_int(score_mate(win->score), MAX_PUZZLE_PLIES),
        .extras = {.shortest = true, .asks_if_unique = true},
        .ignores_threat = true,
    };
    Study study = {.uniqueness = UNIQUENESS_UNSETTLED};
    SolveResult found;
    if (hunt->solve(hunt->context, &question, &found) && found.own.result == SOLVED_WIN) {
        if (win_at(found.own.plies) > win->score) {
            *win = (SearchLine){win_at(found.own.plies), .length = found.own.length};
            memcpy(win->moves, found.own.line, (size_t)found.own.length * sizeof(Point));
            if (win->score > stage->best.score) stage->best = *win;
        }
        for (int i = 0; i < found.winning_moves.count; i++)
            set_add(&study.solutions, found.winning_moves.moves[i].move);
        if (found.winning_moves.is_complete) study.uniqueness = UNIQUENESS_UNIQUE;
    }
    set_add(&study.solutions, win->moves[0]);
    if (set_count(&study.solutions) > 1) study.uniqueness = UNIQUENESS_SEVERAL;
    return study;
}

AnswerStatus puzzles_find(const PuzzleHunt *hunt, Series *series, ReviewAnswer *answer) {
    for (int index = 0; index < series->move_count; index++) {
        Stage *stage = &series->stages[index];
        const SearchLine *win = advice_of(stage);
        int mate = score_mate(win->score);
        if (!stage->is_judged || mate <= 0 || mate > LONGEST_CANDIDATE) continue;
        Study study = study_win(hunt, stage);
        if (score_mate(win->score) > MAX_PUZZLE_PLIES) continue;
        Difficulty difficulty =
            difficulty_of(hunt->engine, hunt->occasion, &stage->position, score_mate(win->score),
                          &study.solutions, hunt->most_nodes - (double)answer->effort.nodes);
        answer->effort.nodes += difficulty.nodes;
        if (difficulty.status) return difficulty.status;
        answer->puzzles[answer->puzzle_count++] = (Puzzle){
            .ply = index + 1,
            .was_played = stage[1].best.score <= -SCORE_PROVEN ||
                          (stage->move != PASS && set_has(&study.solutions, stage->move)),
            .uniqueness = study.uniqueness,
            .was_missed = stage[1].best.score >= SCORE_PROVEN,
            .themes = themes_of(&stage->position, win),
            .difficulty = difficulty.level,
        };
    }
    return ANSWERED;
}
