/* What the search learns must show in the order of its moves. */
#include "engine/tactics/move_picker.h"
#include "tests/support/unit.h"

static Board board;
static Nnue nnue;
static History history;

static Point at(const char *name) { return named(name, 15); }

static void start(void) {
    Position position = position_after(RULE_FREESTYLE, 15, "h8i9j8");
    board_setup(&board, &position);
    nnue_reset(&nnue, &board, &builtin_network, fastest_kernels());
    history = (History){.bonus = &network_tuning.bonus};
}

static int policy_by(const History *learnt, Point move) {
    MovePicker list;
    picker_start(&list, &nnue, &board, learnt, &board.empty, false);
    assert_int_equal(list.count, board.empty_count);
    int policy = 0;
    for (Point listed; (listed = picker_next(&list, &policy));)
        if (listed == move) return policy;
    fail();
    return 0;
}

static int bonus(const char *name) {
    return policy_by(&history, at(name)) - policy_by(NULL, at(name));
}

static void surprise(const char *best, const char *failed) {
    countermoves_learn_cutoff(&history.countermoves, history.bonus, &board, at(best),
                              (Point[]){at(failed)}, 1);
}

TEST(a_surprising_reply_rises_most_after_the_same_move) {
    start();
    board_make(&board, at("g7"));
    surprise("k3", "m13");
    assert_true(bonus("k3") > network_tuning.bonus.countermove);
    assert_true(bonus("m13") < 0);
    board_undo(&board);
    board_make(&board, at("g9"));
    assert_in_range(bonus("k3"), 1, network_tuning.bonus.countermove / 2);
}

TEST(a_reply_that_fails_gives_way_to_the_one_before) {
    start();
    board_make(&board, at("g7"));
    surprise("k3", "m13");
    surprise("c9", "m13");
    assert_true(bonus("c9") > bonus("k3"));
    countermoves_learn_failure(&history.countermoves, &board, at("c9"));
    assert_true(bonus("k3") > bonus("c9"));
}

TEST(a_reply_counts_for_both_sides_later_in_the_line) {
    start();
    board_make(&board, at("g7"));
    surprise("k3", "m13");
    int anywhere = history.countermoves.history[board.to_play][at("k3")];
    board_make(&board, at("a1"));
    assert_int_equal(bonus("k3"), network_tuning.bonus.forestall);
    board_make(&board, at("o1"));
    assert_int_equal(bonus("k3"), anywhere + network_tuning.bonus.earlier_countermove);
}

TEST(a_reply_whose_point_is_taken_is_not_listed) {
    start();
    board_make(&board, at("g7"));
    surprise("a15", "m13");
    board_make(&board, at("a15"));
    assert_int_equal(bonus("o15"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surprising_reply_rises_most_after_the_same_move),
        cmocka_unit_test(a_reply_that_fails_gives_way_to_the_one_before),
        cmocka_unit_test(a_reply_counts_for_both_sides_later_in_the_line),
        cmocka_unit_test(a_reply_whose_point_is_taken_is_not_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
