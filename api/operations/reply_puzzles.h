/* A review's puzzles, as JSON. */
#pragma once

#include "api/text/buffer.h"
#include "engine/analysis/review.h"

void reply_puzzles(Buffer *out, const Game *game, const ReviewAnswer *answer);
