/* The move operation. */
#pragma once

#include "api/call.h"

bool op_move(const Request *request, Call *call, Buffer *out, Problem *problem);
