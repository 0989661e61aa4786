/* The move operation. */
#pragma once

#include "api/operation.h"

/* False only when memory is short. */
bool op_move(const Request *request, Call *call, Buffer *out);
