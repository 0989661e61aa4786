/* The solve operation. */
#pragma once

#include "api/call.h"

bool op_solve(const Request *request, Call *call, Buffer *out, Problem *problem);
