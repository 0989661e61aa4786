#include "api/request/clock.h"

#define MAX_MS 1e16 /* above JavaScript's largest safe integer, which some send for "no limit" */
enum { MAX_MOVES = 1000000 };

static void read_overtime(const Fields *parent, Clock *clock) {
    static const char *const known[] = {"period_ms", "moves", "moves_left", NULL};
    Fields fields;
    if (!fields_open_child(&fields, parent, "overtime", known)) return;
    if (!field_number(&fields, "period_ms", 1, MAX_MS, &clock->period))
        field_fail(&fields, "period_ms", PROBLEM_MISSING_FIELD,
                   "is needed: the length of one overtime period");
    if (!field_int(&fields, "moves", 1, MAX_MOVES, &clock->period_moves))
        field_fail(&fields, "moves", PROBLEM_MISSING_FIELD,
                   "is needed: the moves in one period, 1 for byo-yomi");
    field_int(&fields, "moves_left", 0, clock->period_moves, &clock->moves_left);
    if (!clock->has_time_left)
        field_fail(parent, "time_left_ms", PROBLEM_MISSING_FIELD,
                   "is needed with overtime; send 0 if main time is over");
}

static void read_time_control(const Fields *parent, Timing *timing) {
    static const char *const known[] = {"fast_open_moves",           "fast_open_factor",
                                        "remaining_constant",        "min_time_ms",
                                        "estimated_remaining_moves", NULL};
    Fields fields;
    if (!fields_open_child(&fields, parent, "time_control", known)) return;
    TimeControl *control = &timing->control;
    field_int(&fields, "fast_open_moves", 0, MAX_MOVES, &control->fast_open_moves);
    field_number(&fields, "fast_open_factor", 0, 1, &control->fast_open_factor);
    if (field_number(&fields, "remaining_constant", 0, 1, &control->remaining_constant) &&
        control->remaining_constant == 0)
        field_fail(&fields, "remaining_constant", PROBLEM_OUT_OF_RANGE,
                   "must be above 0, and at most 1");
    field_number(&fields, "min_time_ms", 0, MAX_MS, &control->min_time);
    timing->has_estimate = field_number(&fields, "estimated_remaining_moves", 0, MAX_MOVES,
                                        &timing->estimated_remaining_moves);
}

void read_clock(const Fields *fields, Timing *timing) {
    static const char *const known[] = {"time_left_ms", "increment_ms", "turn_limit_ms",
                                        "overhead_ms",  "overtime",     NULL};
    read_time_control(fields, timing);
    Fields given;
    timing->given = fields_open_child(&given, fields, "clock", known);
    if (!timing->given) return;
    Clock *clock = &timing->clock;
    clock->has_time_left = field_number(&given, "time_left_ms", -MAX_MS, MAX_MS, &clock->time_left);
    clock->has_turn_limit = field_number(&given, "turn_limit_ms", 0, MAX_MS, &clock->turn_limit);
    field_number(&given, "increment_ms", 0, MAX_MS, &clock->increment);
    field_number(&given, "overhead_ms", 0, MAX_MS, &clock->overhead);
    read_overtime(&given, clock);
    if (!clock->has_time_left && !clock->has_turn_limit)
        field_fail(fields, "clock", PROBLEM_MISSING_FIELD, "needs time_left_ms or turn_limit_ms");
}
