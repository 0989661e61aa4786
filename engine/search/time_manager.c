#include "engine/search/time_manager.h"

#include <string.h>

enum { LEAST_ITERATIONS = 6, MOST_REPEATS = 6, MOST_RISE = 30, MOST_FALL = 100 };

#define USUAL_SHARE 0.6
#define USUAL_EFFORT 0.65
#define USUAL_REPEATS 3.6

void time_manager_note(TimeManager *time_manager, Point move, Score score) {
    time_manager->iterations++;
    time_manager->repeats =
        move == time_manager->move ? min_int(time_manager->repeats + 1, MOST_REPEATS) : 0;
    time_manager->move = move;
    memmove(&time_manager->scores[1], time_manager->scores,
            (SCORES_REMEMBERED - 1) * sizeof *time_manager->scores);
    time_manager->scores[0] = score;
}

double time_manager_share(const TimeManager *time_manager, double effort) {
    if (time_manager->iterations < LEAST_ITERATIONS) return INFINITY;
    int fall = clamp_int(time_manager->scores[SCORES_REMEMBERED - 1] - time_manager->scores[0],
                         -MOST_RISE, MOST_FALL);
    /* Rivals that are hard to refute, a new best move and a falling score all call for more time.
     */
    double doubt = 1.5 * (USUAL_EFFORT - effort) + 0.12 * (USUAL_REPEATS - time_manager->repeats) +
                   0.007 * fall;
    return USUAL_SHARE * exp(doubt);
}
