/* Time management: when a search on a clock should stop and leave the rest of its budget to later
 * moves. Private to engine/search/. */
#pragma once

#include "engine/board/point.h"
#include "engine/nnue/score.h"

enum { SCORES_REMEMBERED = 4 };

/* How the best move has fared from one iteration to the next. It starts zeroed. */
typedef struct {
    int iterations;
    Point move;
    int repeats;                     /* iterations in a row that kept the move */
    Score scores[SCORES_REMEMBERED]; /* the newest first */
} TimeManager;

void time_manager_note(TimeManager *time_manager, Point move, Score score);

/* The share of the budget after which no new iteration should begin; above 1 means all of it.
 * `effort` is the best move's share of the nodes. */
double time_manager_share(const TimeManager *time_manager, double effort);
