/* FS05's one-ply choice of move. */
#pragma once

#include "engine/fs05/defence.h"

typedef enum {
    REASON_OPENING,
    REASON_FIVE,
    REASON_BLOCK_FIVE,
    REASON_ATTACK,
    REASON_BLOCK_THREE,
    REASON_MORE_DELAY,
    REASON_BLOCK,
    REASON_BUILD,
    REASON_QUIET,
} Reason;

typedef struct {
    Point move;
    Reason reason;
} Fs05Choice;

/* `choices` holds at least one point, and only legal ones. `seed` breaks ties. */
Fs05Choice fs05_choose(const Board *board, const Grids *grids, const PointSet *choices,
                       uint64_t seed);
