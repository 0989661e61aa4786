/* Reads the top of a search's tree back from the engine's table, into a game's record. One search
 * gives one exact score, but dozens of bounds and refutations on the way to it. */
#pragma once

#include "engine/engine.h"
#include "tools/train/games/record.h"

enum { NOTED_SLOTS = 1 << 16 };

/* What has been recorded in this game already. It starts zeroed. */
typedef struct {
    uint64_t keys[NOTED_SLOTS];
} Noted;

/* The engine has just searched `position`, which is on `board`. */
void tree_record(Record *record, Noted *noted, Engine *engine, const Position *position,
                 Board *board);
