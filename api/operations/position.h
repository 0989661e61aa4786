/* The fields that give the position: size, rule, moves, board, record, game, to_play, ply and then.
 */
#pragma once

#include "api/operations/operation.h"

/* Gives the request its game, and what a file says of that. In a batch, a default size yields to a
 * board's or a file's own. */
bool read_position(const Fields *fields, const Envelope *envelope, Request *request);
