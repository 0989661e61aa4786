/* A move's answer as a diagram. */
#pragma once

#include "api/operations/operation.h"

void draw_move(Buffer *out, Request *request, const Answer *answer);
