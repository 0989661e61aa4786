/* A diagram's board, with its coordinates and all that is on it. */
#pragma once

#include "api/reports/diagram.h"

/* Draws it downwards from `top`, in the middle of a picture's `width`. Returns its height. */
int diagram_board_write(Buffer *out, const Diagram *diagram, int top, int width);
