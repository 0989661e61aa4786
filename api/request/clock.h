/* The `clock` and `time_control` fields. */
#pragma once

#include "api/request/fields.h"
#include "engine/analysis/move.h"

/* `timing` comes holding the defaults. */
void read_clock(const Fields *fields, Timing *timing);
