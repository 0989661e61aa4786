/* How each side of a reviewed game played, for totals over many games. */
#pragma once

#include "api/reports/report.h"

typedef struct {
    int counts[JUDGEMENT_COUNT];
    int accuracy;
} Marks;

/* It starts zeroed. */
typedef struct {
    bool is_filled;
    Buffer names[2]; /* by colour; empty if the file gives none */
    Marks marks[2];
} Scorecard;

void scorecard_fill(Scorecard *card, const ReviewedGame *review);
void scorecard_free(Scorecard *card);
