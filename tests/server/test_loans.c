#include "api/memory/budget.h"
#include "server/loans.h"
#include "tests/support/unit.h"

#define MIB ((size_t)1 << 20)

enum { BUDGET_MIB = 100, LOAN_MIB = 10, MOST_LOANS = 9 };

static const LoanRequest one_second = {LOAN_MIB * MIB, LOAN_MIB *MIB, 0, 1000};
static Debt hog, other;
static Borrower holders[MOST_LOANS];
static bool should_wait;

static Borrower timed(Debt *debt) { return (Borrower){debt, true, .may_be_hurried = true}; }
static Borrower repeatable(Debt *debt) { return (Borrower){debt, true, .may_be_hurried = false}; }

static bool gets_loan(Borrower *borrower, double now) {
    return loans_ask(borrower, &one_second, now, &should_wait) > 0;
}

static void fill_budget(Borrower (*kind)(Debt *), double deadline) {
    LoanRequest request = one_second;
    request.deadline = deadline;
    memory_set_limit(BUDGET_MIB * MIB);
    for (int i = 0; i < MOST_LOANS; i++) {
        holders[i] = kind(&hog);
        loans_ask(&holders[i], &request, 0, &should_wait);
    }
}

static int hurried_count(void) {
    int count = 0;
    for (int i = 0; i < MOST_LOANS; i++) count += holders[i].is_hurried;
    return count;
}

static void repay(Borrower *borrower) { loans_repay(borrower, borrower->bytes); }

static int repay_all(void **state) {
    (void)state;
    for (int i = 0; i < MOST_LOANS; i++) repay(&holders[i]);
    return memory_used() || hog.bytes || hog.firm_small_bytes || other.bytes;
}

TEST(a_client_hurries_one_of_its_own_searches_once_both_have_had_half_their_time) {
    fill_budget(timed, 1000);
    Borrower late = timed(&hog);
    assert_false(gets_loan(&late, 499));
    assert_int_equal(hurried_count(), 0);
    for (int i = 0; i < 3; i++) assert_false(gets_loan(&late, 500 + i));
    assert_true(should_wait);
    assert_int_equal(hurried_count(), 1);
    repay(&holders[0]);
    assert_true(gets_loan(&late, 510));
    repay(&late);
}

TEST(a_search_with_no_hope_gives_up_at_half_its_time) {
    fill_budget(timed, 60000);
    Borrower late = timed(&hog);
    assert_false(gets_loan(&late, 499));
    assert_true(should_wait);
    assert_false(gets_loan(&late, 500));
    assert_false(should_wait);
    assert_int_equal(hurried_count(), 0);
}

TEST(another_client_hurries_a_search_at_once_and_gets_its_room) {
    fill_budget(timed, 60000);
    Borrower newcomer = timed(&other), rival = timed(&hog);
    assert_false(gets_loan(&newcomer, 0));
    assert_int_equal(hurried_count(), 1);
    repay(&holders[0]);
    assert_false(gets_loan(&rival, 1));
    assert_true(gets_loan(&newcomer, 2));
    repay(&newcomer);
}

TEST(repeatable_searches_are_never_hurried_so_they_leave_room) {
    fill_budget(repeatable, 1000);
    Borrower newcomer = timed(&other), next = timed(&other);
    assert_true(gets_loan(&newcomer, 400));
    assert_false(gets_loan(&next, 600));
    assert_true(should_wait);
    assert_int_equal(hurried_count(), 0);
    repay(&newcomer);
}

#define WITH_REPAYMENT(test) cmocka_unit_test_teardown(test, repay_all)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_REPAYMENT(a_client_hurries_one_of_its_own_searches_once_both_have_had_half_their_time),
        WITH_REPAYMENT(a_search_with_no_hope_gives_up_at_half_its_time),
        WITH_REPAYMENT(another_client_hurries_a_search_at_once_and_gets_its_room),
        WITH_REPAYMENT(repeatable_searches_are_never_hurried_so_they_leave_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
