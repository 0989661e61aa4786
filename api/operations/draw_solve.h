/* A solve's answer as a diagram. */
#pragma once

#include "api/operations/operation.h"

void draw_solve(Buffer *out, Request *request, const Answer *answer);
