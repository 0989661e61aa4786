/* The processor's fastest way to update a board must agree with the portable one. */
#include "engine/board/referee.h"
#include "tests/support/plain.h"
#include "tests/support/unit.h"

static Board fastest, portable;

static void start(Rule rule, int size) {
    const Position empty = {.size = size, .rule = rule};
    board_setup(&fastest, &empty);
    board_setup(&portable, &empty);
    portable.uses_avx512 = false;
}

static void make_on_both(Point move) {
    board_make(&fastest, move);
    board_make(&portable, move);
    assert_memory_equal(&fastest.threats, &portable.threats, sizeof portable.threats);
    assert_memory_equal(fastest.cells, portable.cells, sizeof portable.cells);
    const BoardStep *step = &portable.steps[portable.ply - 1];
    assert_int_equal(fastest.steps[fastest.ply - 1].end_change, step->end_change);
    assert_memory_equal(&fastest.changes[step->first_change], &portable.changes[step->first_change],
                        (size_t)(step->end_change - step->first_change) * sizeof(CellChange));
}

TEST(boards_of_every_rule_and_size_fill_up_alike) {
    uint64_t seed = 1;
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        for (int size = MIN_SIZE; size <= MAX_SIZE; size++) {
            start(rule, size);
            while (portable.empty_count) make_on_both(random_move(&portable, &seed));
        }
}

/* Random games all but never have a point with a five and several overlines. */
TEST(rows_of_every_length_meet_at_a_point_alike) {
    enum { LENGTHS = 6, MEETINGS = LENGTHS * LENGTHS * LENGTHS * LENGTHS, FOUR_STONES = 4 };
    const Point centre = point_at(7, 7);
    for (int meeting = 0; meeting < MEETINGS; meeting++) {
        start(RULE_RENJU, 15);
        bool has_five = false;
        for (int d = 0, rest = meeting; d < DIRECTIONS; d++, rest /= LENGTHS) {
            has_five |= rest % LENGTHS == FOUR_STONES;
            for (int stone = 0; stone < rest % LENGTHS; stone++) {
                make_on_both(centre + (stone % 2 ? -1 : 1) * (stone / 2 + 1) * direction_step(d));
                make_on_both(PASS);
            }
        }
        assert_int_equal(board_threat(&fastest, centre, BLACK) == THREAT_FIVE, has_five);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_of_every_rule_and_size_fill_up_alike),
        cmocka_unit_test(rows_of_every_length_meet_at_a_point_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
