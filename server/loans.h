/* Lends the memory budget to searches.
 *
 * A search that finds no room waits for it. It may hurry another that only the clock limits, which
 * then answers with its best so far: at once if that one's client holds more than its own would,
 * and otherwise when both have had half of their time.
 *
 * Locks: one mutex, for the process as the budget is, guards the list of borrowers, the debts, and
 * each borrower's fields from `bytes` on. Nothing is locked under it. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* What one client has borrowed. It starts zeroed. */
typedef struct {
    size_t bytes;
    size_t firm_small_bytes, firm_large_bytes; /* by the searches that cannot be hurried */
} Debt;

/* One thread's loans. It starts zeroed but for the first three, and must not move. */
typedef struct Borrower {
    Debt *debt;
    bool is_interactive, may_be_hurried;
    atomic_bool is_hurried;

    size_t bytes;
    size_t *firm_bytes;       /* where in the debt they count; NULL if it may be hurried */
    double halfway, deadline; /* of the search that holds them */
    bool has_hurried_another; /* and so has a right to the room that comes free */
    const struct Borrower *hurried_by;
    struct Borrower *next;
} Borrower;

typedef struct {
    size_t wanted, least;
    double asked_at, deadline;
} LoanRequest;

/* Returns from `least` to `wanted` bytes, or 0 and whether to ask again. After a 0, the borrower
 * either asks again or calls loans_withdraw(). */
size_t loans_ask(Borrower *borrower, const LoanRequest *request, double now, bool *should_wait);
void loans_withdraw(Borrower *borrower);
void loans_repay(Borrower *borrower, size_t bytes);
