/* The fields that only the move operation has. */
#pragma once

#include "api/fields.h"
#include "api/request.h"

/* The request's position has been read. */
void read_move_options(const Fields *fields, const Settings *settings, Request *request);
