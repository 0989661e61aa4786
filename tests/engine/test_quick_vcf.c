/* The quick VCF search is held to the search for fours on the real board. */
#include <math.h>

#include "engine/tactics/vcf.h"
#include "tests/support/unit.h"

enum { SLOTS = 256 };
static Board board;

static int plies_found(bool uses_quick_vcf) {
    uint64_t failures[SLOTS] = {0};
    Limiter limiter = limiter_start(NULL, INFINITY, 0);
    Vcf vcf = {&board, &limiter, failures, SLOTS - 1, .uses_quick_vcf = uses_quick_vcf};
    return vcf_quick_plies(&vcf);
}

static bool wins_within(int plies) {
    uint64_t failure = 0;
    Limiter limiter = limiter_start(NULL, INFINITY, 0);
    Vcf vcf = {&board, &limiter, &failure, .most_plies = plies};
    return vcf_find(&vcf, VCF_COMPLETE) != 0;
}

TEST(its_wins_are_real_and_it_misses_almost_none) {
    uint64_t seed = 5;
    int long_wins = 0, missed = 0;
    for (int round = 0; round < 12000; round++) {
        Position position =
            random_position((Rule)(round % RULE_COUNT), 9 + round % 7, 22 + round % 23, &seed);
        board_setup(&board, &position);
        Lines before = board.lines;
        int plies = plies_found(true);
        assert_memory_equal(&before, &board.lines, sizeof before);
        if (plies) assert_true(wins_within(plies));
        long_wins += plies >= 5;
        missed += !plies && plies_found(false);
    }
    assert_true(long_wins > 300);
    assert_in_range(missed, 0, long_wins / 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_wins_are_real_and_it_misses_almost_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
