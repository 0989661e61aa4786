/* How a question's limits and its occasion become a deadline. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/question.h"

/* `occasion` may be NULL. The result has no field left at a default. */
Occasion occasion_complete(const Occasion *occasion);

/* The question's time limit or the occasion's, whichever is less. */
double occasion_budget(const Occasion *occasion, const Limits *limits);

/* Waits for a core, notes how long that took, and returns the moment at which work must stop to
 * keep within the effort's budget. */
double occasion_begin(const Occasion *occasion, Effort *effort);
