#include "server/loans.h"

#include <math.h>
#include <pthread.h>

#include "api/memory/budget.h"

#define LONGEST_PATIENCE_MS 30000.0
/* Searches that came together also end together, give or take this. */
#define SLACK_MS 20.0
#define MOST_LATENESS_MS 250.0

enum {
    ORDINARY_MOVE_BYTES = 4 << 20,
    SMALL_SEARCH_BYTES = 12 << 20,
    PARTS_OF_SPARE_ROOM = 4,
    PARTS_OF_BUDGET_FOR_A_MODEST_DEBT = 16,
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Borrower *borrowers; /* those that hold memory, or have hurried another for it */

/* Puts it in the list or takes it out, as its fields call for. */
static void file_borrower(Borrower *borrower) {
    Borrower **link = &borrowers;
    while (*link && *link != borrower) link = &(*link)->next;
    if (!borrower->bytes && !borrower->has_hurried_another) {
        if (*link) *link = borrower->next;
    } else if (!*link) {
        borrower->next = NULL;
        *link = borrower;
    }
}

static bool is_small(const Borrower *borrower, const LoanRequest *request) {
    return borrower->is_interactive && request->least <= SMALL_SEARCH_BYTES;
}

static size_t *firm_bytes_for(const Borrower *borrower, const LoanRequest *request) {
    if (borrower->may_be_hurried) return NULL;
    return is_small(borrower, request) ? &borrower->debt->firm_small_bytes
                                       : &borrower->debt->firm_large_bytes;
}

/* The last of the budget is only for loans that can be called in, and for clients that hold little.
 */
static Need need_of(const Borrower *borrower, const LoanRequest *request) {
    const size_t *firm = firm_bytes_for(borrower, request);
    if (firm && *firm > memory_limit() / PARTS_OF_BUDGET_FOR_A_MODEST_DEBT)
        return NEED_LARGE_SEARCH;
    if (!is_small(borrower, request)) return NEED_LARGE_BUFFER;
    return request->least <= ORDINARY_MOVE_BYTES ? NEED_ORDINARY_MOVE : NEED_SMALL_SEARCH;
}

static size_t claim(const Borrower *borrower, const LoanRequest *request) {
    size_t part = memory_room(NEED_LUXURY) / PARTS_OF_SPARE_ROOM,
           offer = request->wanted < part ? request->wanted : part;
    if (offer > request->least && memory_claim(offer, NEED_LUXURY)) return offer;
    return memory_claim(request->least, need_of(borrower, request)) ? request->least : 0;
}

static bool must_give_way(const Borrower *borrower) {
    for (const Borrower *other = borrowers; other; other = other->next)
        if (other->has_hurried_another && !borrower->has_hurried_another &&
            (other->debt == borrower->debt || other->debt->bytes < borrower->debt->bytes))
            return true;
    return false;
}

static double halfway(double from, double deadline) {
    return from + fmin((deadline - from) / 2, LONGEST_PATIENCE_MS);
}

static void lend(Borrower *borrower, const LoanRequest *request, size_t bytes, double now) {
    if (!borrower->bytes) {
        borrower->firm_bytes = firm_bytes_for(borrower, request);
        borrower->halfway = halfway(now, request->deadline);
        borrower->deadline = request->deadline;
    }
    borrower->bytes += bytes;
    borrower->debt->bytes += bytes;
    if (borrower->firm_bytes) *borrower->firm_bytes += bytes;
}

/* Whether some search is ending for this borrower's sake. */
static bool hurry_another(const Borrower *borrower, const LoanRequest *request, double now) {
    bool is_pressed =
        borrower->is_interactive && now >= halfway(request->asked_at, request->deadline);
    Borrower *chosen = NULL;
    for (Borrower *other = borrowers; other; other = other->next) {
        if (!other->bytes || !other->may_be_hurried) continue;
        if (other->hurried_by == borrower) return true;
        bool has_more = other->debt->bytes - other->bytes >= borrower->debt->bytes + request->least;
        if (other->is_hurried || !(has_more || (is_pressed && now >= other->halfway))) continue;
        if (!chosen || other->debt->bytes > chosen->debt->bytes) chosen = other;
    }
    if (!chosen) return false;
    chosen->hurried_by = borrower;
    chosen->is_hurried = true;
    return true;
}

/* With no hope, it waits for half of its time, which leaves its client the rest to ask elsewhere.
 */
static bool is_worth_waiting(const Borrower *borrower, const LoanRequest *request, double now) {
    if (now < halfway(request->asked_at, request->deadline)) return true;
    if (!borrower->is_interactive || now > request->deadline + MOST_LATENESS_MS) return false;
    for (const Borrower *other = borrowers; other; other = other->next) {
        double ends = other->may_be_hurried ? other->halfway : other->deadline;
        if (other->is_hurried || other->has_hurried_another ||
            ends <= fmax(request->deadline, now) + SLACK_MS)
            return true;
    }
    return false;
}

size_t loans_ask(Borrower *borrower, const LoanRequest *request, double now, bool *should_wait) {
    pthread_mutex_lock(&mutex);
    size_t bytes = must_give_way(borrower) ? 0 : claim(borrower, request);
    if (bytes) lend(borrower, request, bytes, now);
    borrower->has_hurried_another = !bytes && hurry_another(borrower, request, now);
    file_borrower(borrower);
    *should_wait = !bytes && is_worth_waiting(borrower, request, now);
    pthread_mutex_unlock(&mutex);
    return bytes;
}

void loans_withdraw(Borrower *borrower) {
    pthread_mutex_lock(&mutex);
    borrower->has_hurried_another = false;
    file_borrower(borrower);
    pthread_mutex_unlock(&mutex);
}

void loans_repay(Borrower *borrower, size_t bytes) {
    pthread_mutex_lock(&mutex);
    memory_release(bytes);
    borrower->bytes -= bytes;
    borrower->debt->bytes -= bytes;
    if (borrower->firm_bytes) *borrower->firm_bytes -= bytes;
    file_borrower(borrower);
    pthread_mutex_unlock(&mutex);
}
