/* A side that is ahead and one that is behind search differently: the first needs only one forcing
 * line, and the second must try every defence. So each has its own numbers, which take over from
 * those of an even game as the lead grows. */
#pragma once

#include "engine/nnue/score.h"
#include "engine/search/tuning.h"

typedef struct {
    Tuning ahead, behind;
} Stances;

/* They are tuned on 15x15, and on 20x20 they weaken the play. */
enum { LARGEST_BOARD_WITH_STANCES = 15 };

extern const Stances network_stances;

/* The numbers for a side that expects `score`. */
Tuning stance_at(const Stances *stances, const Tuning *even, Score score);
