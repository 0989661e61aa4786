#include "engine/board/referee.h"
#include "engine/search/search.h"
#include "engine/search/standings.h"
#include "tests/support/unit.h"

static Board board;
static TranspositionTable table;

static SearchTask task_for(const Position *position) {
    board_setup(&board, position);
    tt_destroy(&table);
    assert_true(tt_create(&table, 1 << 20));
    SearchTask task = search_task(position);
    task.table = &table;
    return task;
}

static Root *root_for(const SearchTask *task) {
    Root *root = root_create(task, limiter_start(NULL, INFINITY, 0));
    assert_non_null(root);
    return root;
}

/* A thread's opinion that the move listed at `index` is the best. */
static Root *root_preferring(int index, Score score, int depth) {
    Position position = position_after(RULE_FREESTYLE, 15, "h8i9j8");
    SearchTask task = task_for(&position);
    Root *root = root_for(&task);
    RootMove best = root->moves[index];
    root->moves[index] = root->moves[0];
    root->moves[0] = best;
    root->moves[0].score = score;
    root->depth = depth;
    return root;
}

/* Whichever of the two comes first. Frees both. */
static void expect_agreement_on(Root *winner, Root *loser) {
    static Standings standings;
    static Root roots[2];
    for (int first = 0; first < 2; first++) {
        roots[first] = *winner;
        roots[!first] = *loser;
        standings_init(&standings);
        for (int turn = 0; turn < 3; turn++) standings_exchange(&standings, &roots[turn % 2], 0);
        standings_destroy(&standings);
        for (int i = 0; i < 2; i++) {
            assert_int_equal(roots[i].moves[0].move, winner->moves[0].move);
            assert_int_equal(roots[i].moves[0].score, winner->moves[0].score);
            assert_int_equal(roots[i].depth, max_int(winner->depth, loser->depth));
        }
    }
    root_destroy(winner);
    root_destroy(loser);
}

TEST(the_deeper_ranking_wins_and_then_the_higher) {
    expect_agreement_on(root_preferring(1, -50, 7), root_preferring(2, 80, 6));
    expect_agreement_on(root_preferring(1, 81, 6), root_preferring(2, 80, 6));
    Root *further = root_preferring(1, -50, 6);
    further->lead_is_deeper = true;
    expect_agreement_on(further, root_preferring(2, 80, 6));
}

TEST(a_proof_outranks_depth) {
    expect_agreement_on(root_preferring(1, win_at(9), 3), root_preferring(2, 80, 12));
    expect_agreement_on(root_preferring(1, win_at(7), 3), root_preferring(2, win_at(9), 12));
    Root *warned = root_preferring(1, -50, 3);
    warned->moves[2].lost = true;
    expect_agreement_on(warned, root_preferring(2, 80, 12));
}

static void claim_moves(Claims *claims, const PointSet *moves) {
    SetCursor cursor = set_cursor(moves);
    for (Point move; (move = set_next(&cursor));)
        claim_take(claims, board_hash_after(&board, move));
}

TEST(a_move_that_another_thread_holds_is_still_searched) {
    static Claims claims;
    Position position = position_after(RULE_FREESTYLE, 15, "h8a1i8a15j9o1j10o15");
    SearchTask task = task_for(&position);
    Root *root = root_for(&task);
    root->searcher.claims = &claims;
    claim_moves(&claims, &task.choices);
    /* Only the idle move listed first is not put off. */
    RootMove natural = root->moves[0];
    root->moves[0] = root->moves[root->move_count - 1];
    root->moves[root->move_count - 1] = natural;
    Point idle = root->moves[0].move;
    for (int depth = 1; depth <= 2; depth++) root_deepen(root);
    assert_int_not_equal(root->moves[0].move, idle);
    for (int i = 0; i < root->move_count; i++) assert_int_equal(root->moves[i].put_off_rank, 0);
    root_destroy(root);
}

TEST(a_finished_step_ends_for_all_and_a_proof_ends_every_step) {
    static Standings standings;
    Root *open = root_preferring(1, 80, 6), *won = root_preferring(1, win_at(9), 3);
    standings_init(&standings);
    standings_exchange(&standings, open, step_of_proof(6));
    standings_exchange(&standings, open, step_of_iteration(6));
    assert_in_range(standings.step, step_of_proof(6), step_of_iteration(7) - 1);
    standings_exchange(&standings, won, 0);
    assert_true(standings.step >= step_of_proof(MAX_DEPTH));
    standings_destroy(&standings);
    root_destroy(open);
    root_destroy(won);
}

TEST(a_defence_that_another_thread_holds_still_spoils_a_proof) {
    static Claims claims;
    /* A pass loses to Black's three, but a block does not. */
    Position position = position_after(RULE_FREESTYLE, 15, "h8h9i8i9j8");
    SearchTask task = task_for(&position);
    Root *root = root_for(&task);
    root->searcher.claims = &claims;
    SetCursor cursor = set_cursor(&task.choices);
    for (Point move; (move = set_next(&cursor));)
        claim_take(&claims, claim_of_defence(board_hash_after(&board, move)));
    assert_int_equal(searcher_prove(&root->searcher, NO_POINT, 4 * ONE_PLY), 0);
    root_destroy(root);
}

TEST(a_team_keeps_the_limits_and_ranks_distinct_moves) {
    static SearchResult result;
    uint64_t seed = 21;
    int at_depth = 0;
    for (int round = 0; round < 150; round++) {
        Position position =
            random_position((Rule)(round % RULE_COUNT), 7 + round % 14, 2 + round % 13, &seed);
        SearchTask task = task_for(&position);
        task.threads = 2 + round % 3;
        task.lines = 1 + round % 5;
        task.limits = (SearchLimits){INFINITY, 40000, 1 + round % 7, false};
        assert_true(search_run(&task, &result));
        assert_int_equal(result.threads, task.threads);
        assert_in_range(result.nodes, 0, task.limits.nodes);
        assert_in_range(result.depth, 1, task.limits.depth);
        if (result.stopped_by == STOP_DEPTH) assert_int_equal(result.depth, task.limits.depth);
        at_depth += result.stopped_by == STOP_DEPTH;
        assert_int_equal(result.line_count, task.lines);
        for (int i = 0; i < result.line_count; i++) {
            assert_true(set_has(&task.choices, result.lines[i].moves[0]));
            set_remove(&task.choices, result.lines[i].moves[0]);
            assert_true(i == 0 || result.lines[i].score <= result.lines[i - 1].score);
        }
    }
    assert_true(at_depth > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_deeper_ranking_wins_and_then_the_higher),
        cmocka_unit_test(a_proof_outranks_depth),
        cmocka_unit_test(a_move_that_another_thread_holds_is_still_searched),
        cmocka_unit_test(a_finished_step_ends_for_all_and_a_proof_ends_every_step),
        cmocka_unit_test(a_defence_that_another_thread_holds_still_spoils_a_proof),
        cmocka_unit_test(a_team_keeps_the_limits_and_ranks_distinct_moves),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    tt_destroy(&table);
    return failed;
}
