// Uses each part of the installed library from C++.
#include <cstdio>

#include <engine/analysis/opening.h>
#include <engine/board/referee.h>
#include <engine/clock/stopwatch.h>
#include <engine/clock/time_control.h>
#include <engine/engine.h>
#include <engine/fs05/move.h>

// The engine has functions of these names too, but keeps them to itself.
extern "C" int tt_create() { return 1; }
extern "C" int search_run() { return 1; }

static Game game;
static Board board;
static Grids grids;
static MoveAnswer moved;
static SolveAnswer solved;

int main() {
    game.start.size = 15;
    for (int i = 0; i < 3; i++) {
        game.moves[game.move_count++] = point_at(6 + i, 7);
        game.moves[game.move_count++] = point_at(0, 5 * i);
    }
    Engine *engine = engine_create(nullptr, nullptr);
    if (!engine || game_replay(&game).fault) return 1;

    board_setup(&board, &game.position);
    PointSet legal = referee_legal_moves(&board);
    grids_compute(&board, &grids);
    std::printf("fs05 row %d\n", point_y(fs05_choose(&board, &grids, &legal, 0).move));

    MoveQuestion move = {};
    move.position = game.position;
    move.limits.nodes = 5000;
    Occasion occasion = {};
    occasion.asked_at = now_ms();
    if (engine_move(engine, &move, &occasion, &moved) != ANSWERED) return 1;
    std::printf("mate %d\n", score_mate(moved.best.score));

    SolveQuestion solve = {};
    solve.position = game.position;
    if (engine_solve(engine, &solve, nullptr, &solved) != ANSWERED) return 1;
    std::printf("solved in %d\n", solved.findings.own.plies);

    ReviewQuestion review = {};
    review.game = &game;
    review.limits.nodes = 500;
    ReviewAnswer reviewed;
    if (engine_review(engine, &review, nullptr, &reviewed) != ANSWERED) return 1;
    int judged = 0;
    for (int i = 0; i < game.move_count; i++) judged += reviewed.verdicts[i].best.length > 0;
    std::printf("judged %d\n", judged);
    review_answer_free(&reviewed);

    OpeningQuestion opening = {};
    opening.opening = opening_start(&opening_protocols[PROTOCOL_SWAP2], 15, RULE_STANDARD);
    opening.terms.limits.nodes = 5000;
    OpeningAnswer turn;
    if (engine_opening(engine, &opening, nullptr, &turn) != ANSWERED) return 1;
    std::printf("swap2 places %d\n", turn.action.place_count);
    engine_destroy(engine);

    Clock clock = {};
    clock.has_time_left = true;
    clock.time_left = 60000;
    TimeControl control = TIME_CONTROL_DEFAULTS;
    std::printf("budget %.0f\n", time_control_plan(&clock, &control, 3, 20).budget);
    std::printf("own names %d\n", tt_create() + search_run());
}
