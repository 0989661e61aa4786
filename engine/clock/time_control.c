#include "engine/clock/time_control.h"

#include <math.h>

static double overtime_share(const Clock *clock) {
    bool still_to_come = clock->period_moves > 0 && clock->moves_left == 0;
    return still_to_come ? clock->period / clock->period_moves : 0;
}

static double suggestion(const Clock *clock, const TimeControl *control, int moves_played,
                         double remaining_moves) {
    if (!clock->has_time_left) return clock->turn_limit;
    double time = clock->time_left / remaining_moves + clock->increment - clock->overhead;
    time = fmax(time, overtime_share(clock));
    if (moves_played < control->fast_open_moves) time *= control->fast_open_factor;
    return fmax(time, control->min_time);
}

static double safely_within(double limit, double overhead) {
    return limit - overhead - fmin(fmax(0.05 * limit, 5), 100);
}

TimePlan time_control_plan(const Clock *clock, const TimeControl *control, int moves_played,
                           double estimated_remaining_moves) {
    TimePlan plan = {.remaining_moves = clock->moves_left};
    if (clock->moves_left == 0) {
        double whole_game = moves_played + estimated_remaining_moves;
        plan.remaining_moves =
            fmax(1, fmin(estimated_remaining_moves, control->remaining_constant * whole_game));
    }
    plan.suggested = plan.budget = suggestion(clock, control, moves_played, plan.remaining_moves);
    if (clock->has_time_left) {
        /* Every move still due in this period will cost its overhead, however fast it is. */
        double overhead = clock->overhead * fmax(1, clock->moves_left);
        double available = clock->time_left + overtime_share(clock);
        plan.budget = fmin(plan.budget, safely_within(available, overhead));
    }
    if (clock->has_turn_limit)
        plan.budget = fmin(plan.budget, safely_within(clock->turn_limit, clock->overhead));
    plan.budget = fmax(plan.budget, 0);
    return plan;
}
