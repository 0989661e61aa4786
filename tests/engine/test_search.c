#include "engine/board/referee.h"
#include "engine/board/threats.h"
#include "engine/search/search.h"
#include "tests/support/unit.h"

static Board board;
static SearchResult result;

static const SearchLine *search(const Position *position, SearchLimits limits, const Host *host) {
    TranspositionTable table;
    board_setup(&board, position);
    assert_true(tt_create(&table, 1 << 20));
    SearchTask task = search_task(position);
    task.limits = limits;
    task.table = &table;
    task.host = host;
    assert_true(search_run(&task, &result));
    tt_destroy(&table);
    assert_true(set_has(&task.choices, result.lines[0].moves[0]));
    return &result.lines[0];
}

static bool can_stop(Threat threat) {
    PointSet stoppers, legal = referee_legal_moves(&board);
    if (!threats_stoppers(&board, opponent_of(board.to_play), threat, &stoppers)) return false;
    set_intersect(&stoppers, &legal);
    return !set_is_empty(&stoppers);
}

TEST(with_no_time_the_move_is_still_sound) {
    uint64_t seed = 8;
    for (int round = 0; round < 1500; round++) {
        Position position =
            random_position((Rule)(round % RULE_COUNT), 7 + round % 9, 6 + round % 30, &seed);
        const SearchLine *line =
            search(&position, (SearchLimits){.nodes = (uint64_t)(round % 2)}, NULL);
        Colour us = position.to_play, them = opponent_of(us);
        bool wins = board_has(&board, us, THREAT_FIVE), must_block = can_stop(THREAT_FIVE);
        bool must_answer = !board_has(&board, them, THREAT_FIVE) && can_stop(THREAT_OPEN_FOUR);
        Outcome outcome = referee_play(&board, line->moves[0]);
        if (wins) assert_int_equal(outcome.status, status_won_by(us));
        else if (must_block) assert_false(board_has(&board, them, THREAT_FIVE));
        else if (must_answer && position.rule != RULE_RENJU)
            assert_true(board_has(&board, us, THREAT_FIVE) ||
                        !board_has(&board, them, THREAT_OPEN_FOUR));
    }
}

TEST(lines_are_legal_and_limits_are_kept) {
    uint64_t seed = 9;
    for (int round = 0; round < 300; round++) {
        Position position =
            random_position((Rule)(round % RULE_COUNT), 5 + round % 18, 2 + round % 23, &seed);
        const SearchLine *line = search(&position, (SearchLimits){INFINITY, 3000, 6, false}, NULL);
        assert_in_range(result.nodes, 0, 3000);
        assert_in_range(result.depth, 0, 6);
        Status status = STATUS_ONGOING;
        for (int i = 0; i < line->length; i++) {
            PointSet legal = referee_legal_moves(&board);
            assert_int_equal(status, STATUS_ONGOING);
            assert_true(set_has(&legal, line->moves[i]));
            status = referee_play(&board, line->moves[i]).status;
        }
    }
}

TEST(a_forced_move_comes_back_at_once) {
    Position position = position_after(RULE_FREESTYLE, 15, "h8g8i8h9j8g7k8");
    assert_int_equal(
        search(&position, (SearchLimits){.deadline = INFINITY, .nodes = 50000000}, NULL)->moves[0],
        named("l8", 15));
    assert_int_equal(result.stopped_by, STOP_FORCED);
    assert_in_range(result.nodes, 0, 50000);
}

TEST(a_proven_loss_is_not_forgotten) {
    const char *lost[] = {"m11k9i8l8j10l6k10l7l9", "o3n5l2o5k2k5l5l7j2i2l4l3j4",
                          "h6e10f8d9h7f11c8e9e7c9f9a9b9"};
    for (size_t i = 0; i < sizeof lost / sizeof *lost; i++) {
        Position position = position_after(RULE_FREESTYLE, 15, lost[i]);
        const SearchLine *line =
            search(&position, (SearchLimits){.deadline = INFINITY, .nodes = 500000}, NULL);
        assert_true(score_mate(line->score) < 0);
        assert_int_equal(result.stopped_by, STOP_PROVEN);
    }
}

static bool cancel_on_third_poll(void *polls, double deadline) {
    (void)deadline;
    return ++*(int *)polls >= 3;
}

TEST(the_host_can_cancel) {
    int polls = 0;
    Position position = position_after(RULE_FREESTYLE, 15, "h8i9j8");
    search(&position, (SearchLimits){.deadline = INFINITY},
           &(Host){.context = &polls, .poll = cancel_on_third_poll});
    assert_int_equal(result.stopped_by, STOP_CANCELLED);
    assert_int_equal(polls, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_time_the_move_is_still_sound),
        cmocka_unit_test(lines_are_legal_and_limits_are_kept),
        cmocka_unit_test(a_forced_move_comes_back_at_once),
        cmocka_unit_test(a_proven_loss_is_not_forgotten),
        cmocka_unit_test(the_host_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
