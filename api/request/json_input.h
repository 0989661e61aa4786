/* Parses a request's JSON, and explains what is wrong with it. */
#pragma once

#include <jansson.h>

#include "api/problem.h"
#include "api/request/json_outline.h"

/* Once, before any other use of jansson. */
void json_input_set_up(void);

/* `text` is UTF-8 and begins with {. Even after a problem the result may be an object, from which
 * the id can be read; the caller owns it, and with it `claimed` bytes of the memory budget. */
json_t *json_input_parse(Span text, JsonOutline outline, size_t *claimed, Problem *problem);

static inline Span string_span(const json_t *string) {
    return (Span){json_string_value(string), json_string_length(string)};
}

/* json_loadb(), made safe against running out of memory. The caller has claimed what it costs. */
json_t *json_input_load(Span text, size_t flags, json_error_t *error);
