#include "engine/search/task.h"
#include "tests/support/unit.h"

enum { BYTES = 1 << 18, SLOTS = BYTES / 16, SOME_HASH = 12345 };

static TtEntry entry_of(Score score, int plies, Bound bound) {
    return (TtEntry){point_at(3, 3), score, plies * ONE_PLY, bound};
}

static TtEntry after_storing(TtEntry first, TtEntry second) {
    TranspositionTable table;
    assert_true(tt_create_shared(&table, BYTES));
    tt_store(&table, SOME_HASH, 0, first);
    tt_store(&table, SOME_HASH, 0, second);
    TtEntry kept = tt_probe(&table, SOME_HASH, 0);
    tt_destroy(&table);
    return kept;
}

TEST(wins_are_kept_by_their_distance_from_the_node) {
    TranspositionTable table;
    assert_true(tt_create(&table, BYTES));
    tt_store(&table, SOME_HASH, 4, entry_of(win_at(9), 2, BOUND_LOWER));
    assert_int_equal(tt_probe(&table, SOME_HASH, 6).score, win_at(11));
    assert_int_equal(tt_probe(&table, SOME_HASH + table.bucket_count, 6).bound, BOUND_NONE);
    tt_destroy(&table);
}

TEST(a_shared_proof_yields_only_to_a_quicker_one) {
    TtEntry win = entry_of(win_at(9), 2, BOUND_LOWER), loss = entry_of(loss_at(8), 2, BOUND_UPPER);
    assert_int_equal(after_storing(win, entry_of(50, 30, BOUND_EXACT)).score, win_at(9));
    assert_int_equal(after_storing(win, entry_of(win_at(11), 30, BOUND_LOWER)).score, win_at(9));
    assert_int_equal(after_storing(win, entry_of(win_at(7), 1, BOUND_LOWER)).score, win_at(7));
    assert_int_equal(
        after_storing(loss, entry_of(score_doubted(loss_at(4)), 30, BOUND_UPPER)).score,
        loss_at(8));
}

TEST(a_private_table_keeps_its_proofs_too) {
    TranspositionTable table;
    assert_true(tt_create(&table, BYTES));
    tt_store(&table, SOME_HASH, 0, entry_of(win_at(9), 2, BOUND_LOWER));
    tt_store(&table, SOME_HASH, 0, entry_of(score_doubted(win_at(7)), 12, BOUND_UPPER));
    assert_int_equal(tt_probe(&table, SOME_HASH, 0).score, win_at(9));
    tt_destroy(&table);
}

TEST(a_shallow_entry_replaces_a_presumed_loss_but_not_a_deep_one) {
    TtEntry cached = entry_of(10, 1, BOUND_LOWER);
    assert_int_equal(after_storing(entry_of(70, 12, BOUND_LOWER), cached).score, 70);
    assert_int_equal(
        after_storing(entry_of(score_doubted(loss_at(8)), 12, BOUND_UPPER), cached).score, 10);
}

/* Of some deep entries, the percentage that outlives so many searches of so many shallow stores. */
static int survivors(int searches, int stores) {
    enum { DEEP_ENTRIES = 100 };
    TranspositionTable table;
    assert_true(tt_create_shared(&table, BYTES));
    TtView view = {.table = &table};
    uint64_t seed = 1;
    for (uint64_t i = 1; i <= DEEP_ENTRIES; i++)
        tt_view_store(&view, random_mix(i), 0, entry_of(0, 14, BOUND_EXACT));
    for (int search = 0; search < searches; search++) {
        for (int i = 0; i < stores; i++)
            tt_view_store(&view, random_next(&seed), 0, entry_of(0, 1, BOUND_UPPER));
        tt_view_flush(&view);
    }
    int found = 0;
    for (uint64_t i = 1; i <= DEEP_ENTRIES; i++)
        found += tt_view_probe(&view, random_mix(i), 0).bound != BOUND_NONE;
    assert_true(tt_fill(&table) > 0.5);
    tt_destroy(&table);
    return found;
}

TEST(the_shared_table_ages_by_what_is_written_and_not_by_the_number_of_searches) {
    assert_in_range(survivors(SLOTS / 4, 3), 99, 100);
    assert_in_range(survivors(1, 8 * SLOTS), 0, 1);
}

TEST(keys_tell_rules_sizes_networks_and_tags_apart) {
    static Network other_network = {.checksum = 1};
    static uint64_t salts[RULE_COUNT * MAX_SIZE * 4];
    int count = 0;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        for (int size = MIN_SIZE; size <= MAX_SIZE; size++) {
            Position position = {.size = size, .rule = rule};
            SearchTask task = {.network = &builtin_network, .position = position};
            salts[count++] = task_table_salt(&task);
            task.table_tag = 3;
            salts[count++] = task_table_salt(&task);
            task.network = &other_network;
            salts[count++] = task_table_salt(&task);
        }
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++) assert_int_not_equal(salts[i], salts[j]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wins_are_kept_by_their_distance_from_the_node),
        cmocka_unit_test(a_shared_proof_yields_only_to_a_quicker_one),
        cmocka_unit_test(a_private_table_keeps_its_proofs_too),
        cmocka_unit_test(a_shallow_entry_replaces_a_presumed_loss_but_not_a_deep_one),
        cmocka_unit_test(
            the_shared_table_ages_by_what_is_written_and_not_by_the_number_of_searches),
        cmocka_unit_test(keys_tell_rules_sizes_networks_and_tags_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
