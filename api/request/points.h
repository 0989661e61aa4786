/* Points in a request: "j9" or {"x":9,"y":6}, singly or in lists. */
#pragma once

#include "api/request/fields.h"
#include "api/request/moves.h"

/* Adds a string of names or an array of points to the game. `path` is the field's JSON pointer. */
bool read_moves(const json_t *moves, const char *path, Game *game, Problem *problem);

/* A field that lists points on a board of `size`. */
bool field_points(const Fields *fields, const char *name, int size, PointSet *points);
