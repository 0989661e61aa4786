/* The `clock` and `time_control` fields. */
#pragma once

#include "api/fields.h"
#include "api/request.h"

/* `timing` comes holding the defaults. */
void read_clock(const Fields *fields, ClockRequest *timing);
