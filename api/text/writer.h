/* Writes JSON straight into a buffer; a tree would cost more than the grids do.
 * Commas are added as needed. `key` is a literal that needs no escapes, or NULL inside an array. */
#pragma once

#include <stdint.h>

#include "api/text/buffer.h"

void write_open_object(Buffer *out, const char *key);
void write_close_object(Buffer *out);
void write_open_array(Buffer *out, const char *key);
void write_close_array(Buffer *out);

/* `json` is already JSON. */
void write_raw(Buffer *out, const char *key, Span json);
void write_null(Buffer *out, const char *key);
void write_bool(Buffer *out, const char *key, bool value);
void write_integer(Buffer *out, const char *key, int64_t value);

/* Rounded to `decimals` places, without trailing zeros. NaN and infinities are null. */
void write_number(Buffer *out, const char *key, double value, int decimals);

/* Any bytes: what is not UTF-8 becomes U+FFFD. */
void write_span(Buffer *out, const char *key, Span text);
void write_string(Buffer *out, const char *key, const char *text);

void write_row(Buffer *out, const uint16_t *values, int count);
