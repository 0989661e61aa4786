/* When a search on a clock should stop and leave the rest of its budget to later moves. Private to
 * engine/search/. */
#pragma once

#include "engine/board/point.h"
#include "engine/eval/score.h"

enum { PACE_MEMORY = 4 };

/* How the best move has fared from one iteration to the next. It starts zeroed. */
typedef struct {
    int iterations;
    Point move;
    int repeats;               /* iterations in a row that kept the move */
    Score scores[PACE_MEMORY]; /* the newest first */
} Pace;

void pace_note(Pace *pace, Point move, Score score);

/* The share of the budget after which no new iteration should begin; above 1 means all of it.
 * `effort` is the best move's share of the nodes. */
double pace_share(const Pace *pace, double effort);
