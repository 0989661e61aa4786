/* Checks a question's limits, and turns them and its occasion into a deadline.
 * Private to engine/analysis/. */
#pragma once

#include "engine/analysis/question.h"
#include "engine/board/position.h"

bool question_is_in_range(const Position *position, const Limits *limits);

/* `occasion` may be NULL. The result has no field left at a default. */
Occasion occasion_complete(const Occasion *occasion);

/* The question's time limit or the occasion's, whichever is less. */
double occasion_budget(const Occasion *occasion, const Limits *limits);

/* Waits for a core, notes how long that took, and returns the moment at which work must stop to
 * keep within the effort's budget. */
double occasion_begin(const Occasion *occasion, Effort *effort);
