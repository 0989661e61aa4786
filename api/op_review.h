/* The review operation. */
#pragma once

#include "api/call.h"

bool op_review(const Request *request, Call *call, Buffer *out, Problem *problem);
