/* The `board` field: an array of strings, a matrix, one flat array, or one string of lines. */
#pragma once

#include "api/request/json_input.h"
#include "engine/board/position.h"

/* Sets the position's size and stones. */
bool read_board(const json_t *board, Position *position, Problem *problem);
