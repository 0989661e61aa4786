/* Text as people send it: encodings, spaces, letter case and numbers. */
#pragma once

#include <stdint.h>

#include "api/text/buffer.h"

typedef enum { ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

/* Reads the byte-order mark, if there is one, and steps past it. */
Encoding text_skip_mark(Span *bytes);

/* Appends the whole characters of `bytes` as UTF-8, and returns how many bytes that used. */
size_t text_append_utf16(Buffer *out, Span bytes, Encoding encoding);

/* The text without its mark, in UTF-8. `storage` holds it if it had to be converted. */
Span text_decode(Span bytes, Buffer *storage);

/* The length of the valid UTF-8 character that `text` begins with, or 0. */
size_t text_character_length(Span text);

/* The length of the space that `text` begins with, or 0. No-break spaces and stray marks count. */
size_t text_space_length(Span text);
Span text_skip_spaces(Span text);
Span text_trim(Span text);

/* Takes what stands before the next space off `rest`, and the spaces after it. */
Span text_take_word(Span *rest);

/* Takes one line off `rest`. It ends in LF, CRLF or CR, which is left out. */
Span text_take_line(Span *rest);

/* Both ignore ASCII letter case. */
bool text_is(Span text, const char *word);
bool text_starts_with(Span text, const char *word);

/* A plain decimal number, with nothing but spaces around it. */
bool text_to_number(Span text, double *number);

int text_edit_distance(Span text, const char *word);

/* The start of `text`, made safe for a one-line message. */
typedef struct {
    char text[48];
} Excerpt;
Excerpt text_excerpt(Span text);

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline char to_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c); }
static inline bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

/* The byte at `index`, or NUL past the end. */
static inline char span_at(Span span, size_t index) {
    return (char)(index < span.length ? span.data[index] : 0);
}

/* Takes the leading digits off `rest`. Large numbers read as a billion; none as -1. */
int text_take_digits(Span *rest);
