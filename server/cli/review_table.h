/* A review as a table for the terminal, with the last position and a summary. */
#pragma once

#include "engine/engine.h"

void review_table_print(const Game *game, const ReviewAnswer *answer);
