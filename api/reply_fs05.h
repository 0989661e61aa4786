/* The reply's `grids` and `fs05` objects. */
#pragma once

#include "api/buffer.h"
#include "engine/fs05/move.h"

/* `wanted` has a bit for each of grid_names; with none, nothing is written. */
void reply_grids(Buffer *out, const Grids *grids, unsigned wanted, int size);

/* A finished game's choice is NO_POINT. */
void reply_fs05(Buffer *out, const Board *board, const Grids *grids, Fs05Choice choice);
