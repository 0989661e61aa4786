/* The reply's `grids` and `fs05` objects. */
#pragma once

#include "api/text/buffer.h"
#include "engine/analysis/move.h"

/* `wanted` has a bit for each of grid_names; with none, nothing is written. */
void reply_grids(Buffer *out, const Grids *grids, unsigned wanted, int size);

void reply_fs05(Buffer *out, const MoveAnswer *answer, int size);
