/* The search makes its first proof shorter, and no shorter than is true. */
#include "engine/board/referee.h"
#include "engine/search/search.h"
#include "engine/solver/solver.h"
#include "tests/support/unit.h"

static SearchLine best_line(const Position *position, bool shortens_at_length) {
    static SearchResult result;
    TranspositionTable table;
    assert_true(tt_create(&table, 1 << 22));
    SearchTask task = search_task(position);
    task.table = &table;
    task.limits.nodes = shortens_at_length ? 0 : 20000;
    task.shortens_at_length = shortens_at_length;
    assert_true(search_run(&task, &result));
    tt_destroy(&table);
    return result.lines[0];
}

/* The plies of the quickest win there is, or 0 if the solver cannot settle that. */
static int shortest_win(const Position *position) {
    static SolveResult result;
    SolveTask task = {.network = &builtin_network,
                      .kernels = fastest_kernels(),
                      .position = *position,
                      .mode = SOLVE_ANY,
                      .extras.shortest = true,
                      .ignores_threat = true,
                      .deadline = INFINITY,
                      .nodes = 60000,
                      .memory_bytes = 1 << 21};
    Solver *solver = solver_begin(&task, &result);
    assert_non_null(solver);
    solver_finish(solver);
    return result.own.result == SOLVED_WIN && solve_found_shortest(&result) ? result.own.plies : 0;
}

static Position random_game(int round, uint64_t *seed) {
    return random_position((Rule)(round % RULE_COUNT), 9 + round % 3, 10 + round % 13, seed);
}

TEST(a_short_win_comes_out_as_the_shortest) {
    uint64_t seed = 5;
    int wins = 0, shortest = 0;
    for (int round = 0; wins < 20; round++) {
        Position position = random_game(round, &seed);
        int mate = score_mate(best_line(&position, false).score);
        int least = mate >= 7 && mate <= 15 ? shortest_win(&position) : 0;
        if (!least) continue;
        mate = score_mate(best_line(&position, true).score);
        assert_true(mate >= least);
        wins++;
        shortest += mate == least;
    }
    assert_in_range(shortest, 18, 20);
}

TEST(a_loss_is_as_long_as_the_win_against_its_best_defence) {
    uint64_t seed = 6;
    int losses = 0, exact = 0;
    for (int round = 0; losses < 10; round++) {
        Position position = random_game(round, &seed);
        if (score_mate(best_line(&position, false).score) > -8) continue;
        SearchLine loss = best_line(&position, true);
        position_play(&position, loss.moves[0]);
        int least = shortest_win(&position);
        if (!least) continue;
        assert_true(-score_mate(loss.score) > least);
        losses++;
        exact += -score_mate(loss.score) == least + 1;
    }
    assert_in_range(exact, 9, 10);
}

TEST(more_effort_makes_long_wins_much_shorter) {
    uint64_t seed = 7;
    int wins = 0, saved = 0;
    for (int round = 0; wins < 8; round++) {
        Position position = random_game(round, &seed);
        int first = score_mate(best_line(&position, false).score);
        if (first < 19) continue;
        SearchLine line = best_line(&position, true);
        assert_in_range(score_mate(line.score), line.length, first);
        wins++;
        saved += first - score_mate(line.score);
    }
    assert_true(saved >= 3 * wins);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_win_comes_out_as_the_shortest),
        cmocka_unit_test(a_loss_is_as_long_as_the_win_against_its_best_defence),
        cmocka_unit_test(more_effort_makes_long_wins_much_shorter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
