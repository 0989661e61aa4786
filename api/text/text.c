#include "api/text/text.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/board/point.h"

#define SHOWN_CONTROL "<U+%04X>"

static bool has_prefix(Span text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.data, prefix, length) == 0;
}

size_t text_character_length(Span text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t first = (uint8_t)span_at(text, 0);
    if (first < 0x80) return text.length > 0;
    if (first < 0xc0 || first >= 0xf8) return 0;
    size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
    uint32_t code = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        uint8_t next = (uint8_t)span_at(text, i);
        if ((next & 0xc0) != 0x80) return 0;
        code = code << 6 | (next & 0x3fU);
    }
    bool valid = code >= smallest[length] && code <= 0x10ffff && (code < 0xd800 || code >= 0xe000);
    return valid ? length : 0;
}

bool text_is_utf8(Span text) {
    for (size_t length; text.length; text = span_from(text, length))
        if (!(length = text_character_length(text))) return false;
    return true;
}

static const char *const wide_spaces[] = {"\xc2\xa0",     "\xe2\x80\x8b", "\xe2\x80\xaf",
                                          "\xe3\x80\x80", "\xef\xbb\xbf", NULL};

size_t text_space_length(Span text) {
    char first = span_at(text, 0);
    /* 0x1a ends a DOS text file. */
    if (first == ' ' || (first >= '\t' && first <= '\r') || first == 0x1a) return 1;
    if ((uint8_t)first < 0x80) return 0;
    for (const char *const *space = wide_spaces; *space; space++)
        if (has_prefix(text, *space)) return strlen(*space);
    return 0;
}

Span text_skip_spaces(Span text) {
    for (size_t length; (length = text_space_length(text));) text = span_from(text, length);
    return text;
}

Span text_trim(Span text) {
    text = text_skip_spaces(text);
    for (size_t length = 1; length <= 3 && length <= text.length; length++) {
        if (text_space_length(span_from(text, text.length - length)) != length) continue;
        text.length -= length;
        length = 0;
    }
    return text;
}

Span text_take_word(Span *rest) {
    Span word = {rest->data, 0};
    while (word.length < rest->length && !text_space_length(span_from(*rest, word.length)))
        word.length++;
    *rest = text_skip_spaces(span_from(*rest, word.length));
    return word;
}

Span text_take_line(Span *rest) {
    Span line = {rest->data, 0};
    while (line.length < rest->length && line.data[line.length] != '\n' &&
           line.data[line.length] != '\r')
        line.length++;
    *rest = span_from(*rest, line.length);
    /* CR CR LF is what a CRLF file becomes when it is converted once more. */
    size_t ending = has_prefix(*rest, "\r\r\n") ? 3
                    : has_prefix(*rest, "\r\n") ? 2
                                                : rest->length > 0;
    *rest = span_from(*rest, ending);
    return line;
}

bool text_starts_with(Span text, const char *word) {
    for (size_t i = 0; word[i]; i++)
        if (to_lower(span_at(text, i)) != to_lower(word[i])) return false;
    return true;
}

bool text_is(Span text, const char *word) {
    return text_starts_with(text, word) && text.length == strlen(word);
}

bool text_to_number(Span text, double *number) {
    char copy[64] = {0}, *end = NULL;
    text = text_trim(text);
    if (!text.length || text.length >= sizeof copy) return false;
    memcpy(copy, text.data, text.length);
    if (strspn(copy, "0123456789+-.eE") != text.length) return false;
    *number = strtod(copy, &end);
    return *end == '\0';
}

int text_take_digits(Span *rest) {
    enum { LARGE = 1000000000 };
    int value = -1;
    for (; is_digit(span_at(*rest, 0)); *rest = span_from(*rest, 1))
        value = value >= LARGE / 10 ? LARGE : max_int(value, 0) * 10 + (rest->data[0] - '0');
    return value;
}

int text_edit_distance(Span text, const char *word) {
    enum { LONGEST = 40 };
    int row[LONGEST + 1];
    int length = text.length < LONGEST ? (int)text.length : LONGEST;
    for (int i = 0; i <= LONGEST; i++) row[i] = i;
    for (; *word; word++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int replaced = diagonal + (to_lower(text.data[i - 1]) != *word);
            diagonal = row[i];
            row[i] = min_int(replaced, min_int(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

/* A terminal obeys the second range, U+0080 to U+009F, too. */
static bool begins_with_control(Span text) {
    uint8_t first = (uint8_t)text.data[0];
    return first < ' ' || first == 0x7f || (first == 0xc2 && (uint8_t)span_at(text, 1) < 0xa0);
}

bool text_has_controls(Span text) {
    for (; text.length; text = span_from(text, 1)) {
        char first = text.data[0];
        if (first != '\t' && first != '\n' && first != '\r' && begins_with_control(text))
            return true;
    }
    return false;
}

bool text_append_printable(Buffer *out, Span text, bool keeps_lines) {
    bool is_utf8 = true;
    for (size_t length; text.length; text = span_from(text, length ? length : 1)) {
        char first = text.data[0];
        length = has_prefix(text, "\r\n") ? 2 : text_character_length(text);
        is_utf8 &= length > 0;
        if (first == '\t' || first == '\n' || first == '\r')
            buffer_append_text(out, !keeps_lines ? " " : first == '\t' ? "\t" : "\n");
        else if (!length || begins_with_control(text))
            buffer_append_text(out, REPLACEMENT_CHARACTER);
        else buffer_append(out, text.data, length);
    }
    return is_utf8;
}

/* Unicode's Bidi_Control property. Returns the code point, or 0. */
static unsigned direction_control(Span text) {
    if (has_prefix(text, "\xd8\x9c")) return 0x61c;
    if (span_at(text, 0) != '\xe2' || text_character_length(text) != 3) return 0;
    unsigned code =
        0x2000U | ((uint8_t)text.data[1] & 0x3fU) << 6 | ((uint8_t)text.data[2] & 0x3fU);
    bool is_control = code == 0x200e || code == 0x200f || (code >= 0x202a && code <= 0x202e) ||
                      (code >= 0x2066 && code <= 0x2069);
    return is_control ? code : 0;
}

int text_control(Span text) {
    if (begins_with_control(text)) return (uint8_t)text.data[text.data[0] == '\xc2'];
    unsigned code = direction_control(text);
    return code ? (int)code : NO_CONTROL;
}

void text_append_shown(Buffer *out, Span text) {
    while (text.length) {
        unsigned code = direction_control(text);
        if (code) buffer_printf(out, SHOWN_CONTROL, code);
        else buffer_append(out, text.data, 1);
        text = span_from(text, code ? text_character_length(text) : 1);
    }
}

void text_copy_shown(char *out, size_t room, Span text) {
    size_t used = 0;
    for (size_t length; text.length; text = span_from(text, length ? length : 1)) {
        unsigned code = direction_control(text);
        if (used + (code ? sizeof "<U+1234>..." : sizeof "1234...") > room) break;
        length = text_character_length(text);
        if (code) {
            used += (size_t)snprintf(out + used, room - used, SHOWN_CONTROL, code);
        } else if (!length || begins_with_control(text)) {
            out[used++] = '?';
        } else {
            memcpy(out + used, text.data, length);
            used += length;
        }
    }
    snprintf(out + used, room - used, "%s", text.length ? "..." : "");
}

Excerpt text_excerpt(Span text) {
    Excerpt excerpt = {0};
    text_copy_shown(excerpt.text, sizeof excerpt.text, text);
    return excerpt;
}

bool text_is_visible_ascii(Span text) {
    for (size_t i = 0; i < text.length; i++)
        if ((uint8_t)text.data[i] <= ' ' || (uint8_t)text.data[i] > '~') return false;
    return text.length > 0;
}
