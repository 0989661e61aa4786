#include "engine/search/pace.h"

#include <string.h>

enum { LEAST_ITERATIONS = 6, MOST_REPEATS = 6, MOST_RISE = 30, MOST_FALL = 100 };

#define USUAL_SHARE 0.6
#define USUAL_EFFORT 0.65
#define USUAL_REPEATS 3.6

void pace_note(Pace *pace, Point move, Score score) {
    pace->iterations++;
    pace->repeats = move == pace->move ? min_int(pace->repeats + 1, MOST_REPEATS) : 0;
    pace->move = move;
    memmove(&pace->scores[1], pace->scores, (PACE_MEMORY - 1) * sizeof *pace->scores);
    pace->scores[0] = score;
}

double pace_share(const Pace *pace, double effort) {
    if (pace->iterations < LEAST_ITERATIONS) return INFINITY;
    int fall = clamp_int(pace->scores[PACE_MEMORY - 1] - pace->scores[0], -MOST_RISE, MOST_FALL);
    /* Rivals that are hard to refute, a new best move and a falling score all call for more time.
     */
    double doubt =
        1.5 * (USUAL_EFFORT - effort) + 0.12 * (USUAL_REPEATS - pace->repeats) + 0.007 * fall;
    return USUAL_SHARE * exp(doubt);
}
