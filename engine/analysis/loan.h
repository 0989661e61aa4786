/* The memory of one question, borrowed from its host. Private to engine/analysis/. */
#pragma once

#include "engine/tactics/limiter.h"

/* What is used besides the tables, stack included, rounded up from resident sizes. */
enum {
    SEARCH_WORKSPACE_BYTES = 3 << 20,
    SOLVER_WORKSPACE_BYTES = 6 << 20,
    SURVEY_WORKSPACE_BYTES = 8 << 20,
};

/* The caller sets the first three. */
typedef struct {
    const Host *host;
    double deadline;
    size_t workspace;
    size_t lent;
} Loan;

/* Returns the share of `table_bytes` that may be used: 1, less only with `may_shrink`, and 0 if the
 * host refuses. */
double loan_take(Loan *loan, size_t table_bytes, bool may_shrink);
void loan_return(Loan *loan);
