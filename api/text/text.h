/* Text as people send it: spaces, letter case and numbers. */
#pragma once

#include <stdint.h>

#include "api/text/buffer.h"

#define REPLACEMENT_CHARACTER "\ufffd"

/* The length of the valid UTF-8 character that `text` begins with, or 0. */
size_t text_character_length(Span text);

bool text_is_utf8(Span text);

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

/* Not empty, and with no spaces. */
bool text_is_visible_ascii(Span text);

int text_edit_distance(Span text, const char *word);

/* Appends `text` with U+FFFD for control characters and for bytes that are not UTF-8; false if it
 * had any of the latter. Line ends and tabs become spaces, unless it `keeps_lines`. */
bool text_append_printable(Buffer *out, Span text, bool keeps_lines);

/* Whether that would replace a control character. */
bool text_has_controls(Span text);

/* The code point of the control character or direction control that `text` begins with. */
enum { NO_CONTROL = -1 };
int text_control(Span text);

/* Appends `text` with each direction control spelt out, as in <U+202E>, since a terminal would
 * reorder the rest of the line for it. */
void text_append_shown(Buffer *out, Span text);

/* Likewise for a one-line message, so with ? for other controls and for bytes that are not UTF-8.
 * It ends in "..." if it is cut. */
void text_copy_shown(char *out, size_t room, Span text);

/* The start of `text`, copied in that way. */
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
