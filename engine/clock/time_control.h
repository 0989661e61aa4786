/* The time controller: a pure function of the clock, after Fuego's SgDefaultTimeControl.
 * It knows nothing of Gomoku. docs/clock.md gives the steps. All times are milliseconds. */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool has_time_left, has_turn_limit; /* at least one */
    double time_left, turn_limit, increment, overhead;
    double period;
    int period_moves; /* 0: no overtime */
    int moves_left;   /* in the current period; 0 while in main time */
} Clock;

typedef struct {
    int fast_open_moves;
    double fast_open_factor, remaining_constant, min_time;
} TimeControl;

/* In the order of the fields, so that C++ can use it too. */
#define TIME_CONTROL_DEFAULTS \
    { 0, 0.25, 1.0, 100 }

typedef struct {
    double remaining_moves;
    double suggested;
    double budget; /* the suggestion, cut so that the move is never late */
} TimePlan;

TimePlan time_control_plan(const Clock *clock, const TimeControl *control, int moves_played,
                           double estimated_remaining_moves);

/* Whether time that this move leaves unused is there for later ones. */
static inline bool time_control_saves(const Clock *clock) {
    bool last_of_period =
        clock->moves_left == 1 || (clock->period_moves == 1 && clock->time_left <= 0);
    return clock->has_time_left && !last_of_period;
}

#ifdef __cplusplus
}
#endif
