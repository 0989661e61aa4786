/* What databases and tables say of a game in their own terms. */
#pragma once

#include "api/formats/reader.h"

/* Keeps what has no property of its own as a "name: value" line of the game's GC, unless the value
 * is empty. */
void details_add(RecordReader *reader, const char *name, Span value);

/* The result for Black's score of 1, 0.5 or 0, or else NULL. */
const char *result_of_score(Span score);
