#include "server/cpu_limit.h"
#include "tests/support/unit.h"

#define GROUPS "tests/data/cgroups/"

TEST(the_tightest_quota_on_the_way_up_counts_rounded_down) {
    assert_int_equal(cgroup_core_limit(GROUPS "nested", GROUPS "v2"), 2);
}

TEST(version_one_is_read_and_half_a_core_is_one) {
    assert_int_equal(cgroup_core_limit(GROUPS "legacy", GROUPS "v1"), 1);
}

TEST(no_quota_is_no_limit) {
    assert_int_equal(cgroup_core_limit(GROUPS "legacy", GROUPS "v2"), 0);
    assert_int_equal(cgroup_core_limit(GROUPS "missing", GROUPS "v2"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_quota_on_the_way_up_counts_rounded_down),
        cmocka_unit_test(version_one_is_read_and_half_a_core_is_one),
        cmocka_unit_test(no_quota_is_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
