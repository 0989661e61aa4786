/* What a diagram's board and its legend both draw. Each shape is drawn around the origin, and fits
 * in a cell. */
#pragma once

#include "api/reports/diagram.h"

enum { CELL = 40 };

#define DIAGRAM_INK "#1a1a1a"

/* A `number` of 0 is none. A stone that is not yet played has a ring around it. */
void shape_stone(Buffer *out, Colour colour, int number, bool is_played);

void shape_mark(Buffer *out, MarkKind kind, bool is_on_dark);

void shape_heat(Buffer *out, double shade, const char *text);
