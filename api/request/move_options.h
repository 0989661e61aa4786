/* The fields that only the move operation has. */
#pragma once

#include "api/request/fields.h"
#include "api/settings.h"
#include "api/warnings.h"
#include "engine/analysis/move.h"

/* The question comes with its position and status. */
void read_move_options(const Fields *fields, const Settings *settings, MoveQuestion *question,
                       Warnings *warnings);

/* A bit for each of grid_names. */
unsigned read_grids(const Fields *fields);
