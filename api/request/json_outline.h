/* What one pass over JSON text learns without parsing it: enough to find where an object ends, and
 * to refuse what jansson would swallow or pay dearly for. */
#pragma once

#include "api/text/buffer.h"

enum { MAX_JSON_NESTING = 16 };

/* The most heap that jansson takes for a byte inside a string, and for any other. */
enum { COST_OF_TEXT = 4, COST_OF_STRUCTURE = 80 };

/* It starts zeroed. */
typedef struct {
    size_t length;
    size_t cost; /* of parsing, in bytes of heap */
    size_t string_start, longest_string;
    size_t first_nul; /* its byte, from 1; 0 if there is none */
    int depth;
    bool quoted, escaped;
} JsonOutline;

static inline void json_outline_add(JsonOutline *outline, unsigned char byte) {
    size_t at = outline->length++;
    if (!byte && !outline->first_nul) outline->first_nul = at + 1;
    if (outline->escaped) {
        outline->escaped = false;
    } else if (outline->quoted) {
        outline->cost += COST_OF_TEXT;
        outline->escaped = byte == '\\';
        outline->quoted = byte != '"';
        if (at - outline->string_start > outline->longest_string)
            outline->longest_string = at - outline->string_start;
    } else if (byte > ' ') {
        outline->cost += COST_OF_STRUCTURE;
        outline->string_start = at;
        outline->quoted = byte == '"';
        outline->depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
    }
}

/* It stops at a NUL, or where the nesting becomes too deep. */
static inline JsonOutline json_outline_of(Span text) {
    JsonOutline outline = {0};
    while (outline.length < text.length && !outline.first_nul && outline.depth <= MAX_JSON_NESTING)
        json_outline_add(&outline, (unsigned char)text.data[outline.length]);
    return outline;
}
