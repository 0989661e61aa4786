/* The levels are a promise to players: no change to the search may move them. */
#include "engine/board/referee.h"
#include "engine/search/level.h"
#include "tests/support/unit.h"

enum { POSITIONS = 24, POSITIONS_AT_SLOW_LEVELS = 8, FIRST_SLOW_LEVEL = 9 };

static const uint32_t signatures[MAX_LEVEL] = {0x8ddb778c, 0x5e1fbf11, 0x4ed96f90, 0x0108d6e5,
                                               0xdfaac554, 0x0b5c6d98, 0x4a330533, 0x51cf4ed1,
                                               0x05bf9aac, 0x8b65c8bc};

static uint32_t signature_of(int level) {
    static Board board;
    static SearchResult result;
    uint64_t seed = 11, signature = 0;
    for (int round = 0; round < (level < FIRST_SLOW_LEVEL ? POSITIONS : POSITIONS_AT_SLOW_LEVELS);
         round++) {
        Position position = random_position((Rule)(round % (RULE_CARO + 1)), round % 5 ? 15 : 20,
                                            3 + round % 11, &seed);
        Table table;
        board_setup(&board, &position);
        assert_true(table_create(&table, 1 << 20));
        SearchTask task = {position, referee_legal_moves(&board),
                           level_limits(level, (SearchLimits){.deadline = INFINITY}),
                           .table = &table};
        assert_true(level_search(&task, level, (uint64_t)round, &result));
        table_destroy(&table);
        signature = random_mix(signature ^ (uint64_t)result.lines[0].moves[0]);
        signature = random_mix(signature ^ (uint64_t)result.lines[0].score) ^ result.nodes;
    }
    return (uint32_t)random_mix(signature);
}

TEST(each_level_keeps_its_moves_scores_and_node_counts) {
    for (int level = 1; level <= MAX_LEVEL; level++)
        assert_int_equal(signature_of(level), signatures[level - 1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_keeps_its_moves_scores_and_node_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
