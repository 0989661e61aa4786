#include <math.h>

#include "engine/clock/game_length.h"
#include "engine/clock/time_control.h"
#include "engine/search/time_manager.h"
#include "tests/support/unit.h"

static double pick(uint64_t *seed, double a, double b, double c) {
    return (const double[]){a, b, c}[random_below(seed, 3)];
}

static Clock random_clock(uint64_t *seed) {
    Clock clock = {.has_time_left = random_below(seed, 8) > 0,
                   .time_left = pick(seed, 50, 2000, 600000)};
    clock.has_turn_limit = !clock.has_time_left || random_below(seed, 3) == 0;
    clock.turn_limit = pick(seed, 60, 1000, 30000);
    clock.increment = pick(seed, 0, 50, 2000);
    if (clock.has_time_left && random_below(seed, 2)) {
        clock.period_moves = (int)pick(seed, 1, 5, 25);
        clock.period = pick(seed, 1200, 5000, 300000);
    }
    /* No controller can pay an overhead for ever out of a clock that is never refilled. */
    if (clock.increment > 0 || clock.period_moves || !clock.has_time_left)
        clock.overhead = pick(seed, 0, 10, 40);
    return clock;
}

static void charge(Clock *clock, double spent) {
    if (clock->has_turn_limit) assert_true(spent <= clock->turn_limit);
    if (!clock->has_time_left) return;
    clock->time_left -= spent;
    if (clock->time_left < 0 && clock->period_moves && !clock->moves_left) {
        clock->time_left += clock->period;
        clock->moves_left = clock->period_moves;
    }
    assert_true(clock->time_left >= 0);
    clock->time_left += clock->increment;
    if (clock->moves_left && --clock->moves_left == 0) {
        clock->time_left = clock->period;
        clock->moves_left = clock->period_moves;
    }
}

TEST(a_game_that_spends_every_budget_never_runs_out_of_time) {
    uint64_t seed = 7;
    for (int game = 0; game < 5000; game++) {
        Clock clock = random_clock(&seed);
        TimeControl control = {(int)pick(&seed, 0, 4, 10), pick(&seed, 0, 0.25, 1),
                               pick(&seed, 0.05, 0.5, 1), pick(&seed, 0, 100, 5000)};
        Position position = {.size = game % 2 ? 15 : MAX_SIZE};
        for (int i = 0; i < position.size * position.size; i++) {
            if (position.to_play == BLACK) {
                int estimate = game_remaining_moves(&position);
                assert_in_range(estimate, 1, (position.size * position.size - i + 1) / 2);
                double budget = time_control_plan(&clock, &control, i / 2, estimate).budget;
                assert_true(budget >= 0);
                charge(&clock, budget + clock.overhead);
            }
            position_play(&position, point_at(i % position.size, i / position.size));
        }
    }
}

TEST(the_budget_is_cut_by_overhead_and_margin) {
    static const struct {
        Clock clock;
        double suggested, budget;
    } cases[] = {
        {{.has_time_left = true, .time_left = 60000}, 3000, 3000},
        {{.has_time_left = true, .time_left = 60, .overhead = 10}, 100, 45},
        {{.has_time_left = true, .time_left = -20}, 100, 0},
        {{.has_turn_limit = true, .turn_limit = 1000}, 1000, 950},
        {{.has_turn_limit = true, .turn_limit = 10000, .overhead = 50}, 10000, 9850},
        {{.has_time_left = true, .period = 5000, .period_moves = 5}, 1000, 950},
        {{.has_time_left = true,
          .time_left = 900,
          .period = 5000,
          .period_moves = 5,
          .moves_left = 1},
         900,
         855},
    };
    TimeControl control = TIME_CONTROL_DEFAULTS;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TimePlan plan = time_control_plan(&cases[i].clock, &control, 5, 20);
        assert_int_equal(lround(plan.suggested), lround(cases[i].suggested));
        assert_int_equal(lround(plan.budget), lround(cases[i].budget));
    }
}

/* After ten iterations that agree, and a last one with this move and score. */
static double share_after(Point move, Score score, double effort) {
    TimeManager time_manager = {0};
    for (int i = 0; i < 10; i++) time_manager_note(&time_manager, point_at(7, 7), 0);
    time_manager_note(&time_manager, move, score);
    return time_manager_share(&time_manager, effort);
}

TEST(a_settled_search_leaves_most_of_its_budget) {
    assert_true(share_after(point_at(7, 7), 0, 0.95) < 0.35);
}

TEST(each_kind_of_doubt_lets_a_search_go_on) {
    double settled = share_after(point_at(7, 7), 0, 0.7);
    assert_true(share_after(point_at(8, 8), 0, 0.7) > 1.5 * settled);
    assert_true(share_after(point_at(7, 7), -100, 0.7) > 1.5 * settled);
    assert_true(share_after(point_at(7, 7), 0, 0.3) > 1.5 * settled);
    assert_true(share_after(point_at(8, 8), -100, 0.7) > 1);
}

TEST(the_first_iterations_settle_nothing) {
    TimeManager time_manager = {0};
    for (int i = 0; i < 5; i++) time_manager_note(&time_manager, point_at(7, 7), 0);
    assert_true(time_manager_share(&time_manager, 1) > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_spends_every_budget_never_runs_out_of_time),
        cmocka_unit_test(the_budget_is_cut_by_overhead_and_margin),
        cmocka_unit_test(a_settled_search_leaves_most_of_its_budget),
        cmocka_unit_test(each_kind_of_doubt_lets_a_search_go_on),
        cmocka_unit_test(the_first_iterations_settle_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
