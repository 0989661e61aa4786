/* A level promises a strength, which build/ladder measures. These hold it to a person's habits. */
#include "engine/board/referee.h"
#include "engine/search/level.h"
#include "tests/support/unit.h"

enum { SEEDS = 600 };

static Board board;
static SearchResult result;

static Point choose(const Position *position, const Point *recent, double level, uint64_t seed) {
    TranspositionTable table;
    board_setup(&board, position);
    assert_true(tt_create(&table, 1 << 16));
    SearchTask task = search_task(position);
    task.table = &table;
    memcpy(task.recent, recent, sizeof task.recent);
    assert_true(level_search(&task, level, seed, &result));
    tt_destroy(&table);
    assert_true(set_has(&task.choices, result.lines[0].moves[0]));
    return result.lines[0].moves[0];
}

/* In percent, how often the move leaves `owner` with no `threat`, or makes it if it is the mover.
 */
static int percent_seen(const char *moves, Colour owner, Threat threat, double level) {
    static Game game;
    game = game_after(RULE_FREESTYLE, 15, moves);
    Point recent[] = {game.moves[game.move_count - 1], game.moves[game.move_count - 2]};
    int seen = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Point move = choose(&game.position, recent, level, seed);
        bool makes_it = board_threat(&board, move, owner) == threat;
        board_make(&board, move);
        seen += owner == game.position.to_play ? makes_it : !board_has(&board, owner, threat);
    }
    return 100 * seen / SEEDS;
}

#define THREE "g8c3h8m3i8"

TEST(broken_diagonal_and_distant_threes_are_overlooked_more) {
    int plain = percent_seen(THREE, BLACK, THREAT_OPEN_FOUR, 1);
    assert_in_range(plain, 50, 90);
    assert_true(percent_seen("g8c3h8m3j8", BLACK, THREAT_OPEN_FOUR, 1) < plain - 5);
    assert_true(percent_seen("g7c3h8m3i9", BLACK, THREAT_OPEN_FOUR, 1) < plain - 5);
    assert_true(percent_seen(THREE "c13m13", BLACK, THREAT_OPEN_FOUR, 1) < plain - 5);
}

TEST(a_player_sees_its_own_chances_before_the_opponents) {
    for (int level = 1; level <= 3; level++)
        assert_true(percent_seen(THREE "c13", BLACK, THREAT_OPEN_FOUR, level) >
                    percent_seen(THREE, BLACK, THREAT_OPEN_FOUR, level));
    assert_true(percent_seen(THREE "f8j8c13", BLACK, THREAT_FIVE, WEAKEST_LEVEL) >
                percent_seen(THREE "f8j8", BLACK, THREAT_FIVE, WEAKEST_LEVEL));
}

TEST(only_the_weakest_miss_a_plain_four) {
    assert_in_range(percent_seen(THREE "f8j8", BLACK, THREAT_FIVE, WEAKEST_LEVEL), 60, 95);
    assert_int_equal(percent_seen(THREE "f8j8", BLACK, THREAT_FIVE, 4), 100);
    assert_int_equal(percent_seen("g7c3h8m3j10", BLACK, THREAT_OPEN_FOUR, 7), 100);
}

TEST(every_move_is_legal_and_near_the_stones_and_its_seed_repeats_it) {
    uint64_t seed = 3;
    for (int round = 0; round < 1500; round++) {
        Position position =
            random_position((Rule)(round % RULE_COUNT), 7 + round % 16, 1 + round % 29, &seed);
        double level = WEAKEST_LEVEL + round % 23 * 0.3;
        Point unknown[RECENT_MOVES] = {0}, move = choose(&position, unknown, level, seed);
        assert_true(set_has(&board.near, move));
        assert_in_range(result.nodes, 0, level_limits(level, (SearchLimits){0}).nodes);
        assert_int_equal(choose(&position, unknown, level, seed), move);
    }
}

TEST(skill_rises_with_every_fraction_of_a_level) {
    for (int tenths = 1; tenths <= 10 * MAX_LEVEL; tenths++) {
        Skill below = level_skill((tenths - 1) / 10.0), skill = level_skill(tenths / 10.0);
        assert_true(skill.oversight <= below.oversight && skill.temperature <= below.temperature);
        assert_true(skill.candidates >= below.candidates && skill.nodes > below.nodes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_diagonal_and_distant_threes_are_overlooked_more),
        cmocka_unit_test(a_player_sees_its_own_chances_before_the_opponents),
        cmocka_unit_test(only_the_weakest_miss_a_plain_four),
        cmocka_unit_test(every_move_is_legal_and_near_the_stones_and_its_seed_repeats_it),
        cmocka_unit_test(skill_rises_with_every_fraction_of_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
