/* The fields that give the position: size, rule, moves, board, record and to_play. */
#pragma once

#include "api/fields.h"
#include "api/request.h"

/* In a batch, a default size yields to a board's or a file's own. */
bool read_position(const Fields *fields, bool in_batch, Request *request);
