/* Reads the bytes of a request, for any operation. */
#pragma once

#include "api/formats/reader.h"
#include "api/operations/operation.h"

typedef enum { FORMAT_JSON, FORMAT_MOVES, FORMAT_RECORD } BatchFormat;

/* What the defaults say of how to cut the input into requests. */
typedef struct {
    BatchFormat format;
    FileTerms file;
    int64_t game; /* the only one to take from a file, or 0 */
    const Operation *operation;
} BatchTerms;

/* Otherwise it is a game file. `text` has no byte-order mark. */
bool request_is_json(Span text);

/* Call request_free() whatever the result: after a failure the request still holds its id, if that
 * could be read. */
bool request_read(Request *request, Span body, const Envelope *envelope, Problem *problem);

/* The same for a request whose form is known: JSON, or the bare text of one field. If the envelope
 * has the record, that field's text is not looked at. */
bool request_read_json(Request *request, Span text, JsonOutline outline, const Envelope *envelope,
                       Problem *problem);
bool request_read_bare(Request *request, const char *field, Span text, const Envelope *envelope,
                       Problem *problem);
void request_free(Request *request);

/* Both refuse a default that no request could use. The second is for the envelope's operation
 * alone, on game files. */
bool request_read_batch_terms(const Envelope *envelope, BatchTerms *terms, Problem *problem);
bool request_read_file_terms(const Envelope *envelope, BatchTerms *terms, Problem *problem);
