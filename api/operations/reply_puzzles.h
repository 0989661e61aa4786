/* A review's puzzles, as JSON. */
#pragma once

#include "api/reports/exercises.h"

/* Adds its fields to an object that the caller opens and closes. */
void reply_puzzle(Buffer *out, const Exercise *exercise);

void reply_puzzles(Buffer *out, const Game *game, const ReviewAnswer *answer);
