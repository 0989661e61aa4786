/* A blamed move's reason, in words. */
#pragma once

#include "api/text/buffer.h"
#include "engine/analysis/review.h"

/* Appends one plain sentence in ASCII, with no line end; or nothing, if the verdict has no reason.
 */
void reason_describe(Buffer *out, const Verdict *verdict, Point move, int size);
