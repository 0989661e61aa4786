/* The solve operation. */
#pragma once

#include "api/operation.h"

/* False only when memory is short. */
bool op_solve(const Request *request, Call *call, Buffer *out);
