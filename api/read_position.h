/* The fields that give the position: size, rule, moves, board and to_play. */
#pragma once

#include "api/fields.h"
#include "api/request.h"

bool read_position(const Fields *fields, Request *request);
