/* Reads the bytes of a request, for any operation. */
#pragma once

#include "api/operations/operation.h"

/* Call request_free() whatever the result: after a failure the request still holds its id, if that
 * could be read. */
bool request_read(Request *request, Span body, const Envelope *envelope, Problem *problem);
bool request_read_batch_item(Request *request, Span text, bool is_moves, const Envelope *envelope,
                             Problem *problem);
void request_free(Request *request);

bool request_check_batch_defaults(const Envelope *envelope, bool *lines_are_moves,
                                  Problem *problem);
