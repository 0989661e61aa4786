#include "api/formats/sgf_tokens.h"

#include "api/names.h"
#include "api/text/text.h"

enum { LOOKAHEAD = 256 };

size_t sgf_name_length(Span text) {
    size_t length = 0;
    while (length < sizeof(SgfName) - 1 &&
           (is_letter(span_at(text, length)) || is_digit(span_at(text, length))))
        length++;
    return length;
}

static bool begins_property(Span text) {
    size_t length = sgf_name_length(text);
    return length && span_at(text_skip_spaces(span_from(text, length)), 0) == '[';
}

bool sgf_begins_tree(Span text, bool may_be_empty) {
    if (span_at(text, 0) != '(') return false;
    text = text_skip_spaces(span_from(text, 1));
    if (span_at(text, 0) != ';') return false;
    do text = text_skip_spaces(span_from(text, 1));
    while (span_at(text, 0) == ';');
    return begins_property(text) ||
           (may_be_empty && (span_at(text, 0) == ')' || span_at(text, 0) == '('));
}

static Span peek_at(Stream *stream, size_t offset) {
    Span rest = span_from(stream_ahead(stream, offset + LOOKAHEAD), offset);
    return (Span){rest.data, rest.length < LOOKAHEAD ? rest.length : LOOKAHEAD};
}

static bool is_capital(char c) { return is_letter(c) && c != to_lower(c); }

bool sgf_take_name(Stream *stream, SgfName *name) {
    Span word = peek_at(stream, 0);
    if (!begins_property(word)) return false;
    word.length = sgf_name_length(word);
    /* In FF[3], small letters only pad a name out, as in SiZe. Short names may be in any case. */
    bool is_padded = word.length > 2 && is_capital(word.data[0]);
    size_t length = 0;
    for (size_t i = 0; i < word.length; i++) {
        char c = word.data[i];
        if (!is_letter(c)) name->text[length++] = c;
        else if (!is_padded || is_capital(c)) name->text[length++] = (char)(c & ~0x20);
    }
    name->text[length] = '\0';
    stream_skip(stream, word.length);
    stream_skip_spaces(stream);
    return true;
}

static bool may_follow_a_value(Span rest) {
    for (rest = text_skip_spaces(rest); span_at(rest, 0) == ';' || span_at(rest, 0) == '(';)
        rest = text_skip_spaces(span_from(rest, 1));
    return !rest.length || rest.data[0] == ')' || rest.data[0] == '[' || begins_property(rest);
}

/* A value that was cut short runs on into the next game, and is closed by the first ] of that.
 * Returns where that game begins, or NULL. */
static const char *find_next_game(Span value, bool is_point) {
    const char *end = value.data + value.length, *opening = memrchr(value.data, '(', value.length);
    if (!opening) return NULL;
    Span rest = {opening, (size_t)(end - opening)};
    bool begins_line = opening > value.data && is_line_end(opening[-1]);
    bool is_next = (is_point || begins_line) && sgf_begins_tree(rest, false) &&
                   !memchr(rest.data, ']', rest.length);
    return is_next ? opening : NULL;
}

static bool looks_like_sgf(Span text) {
    text = text_skip_spaces(text);
    if (span_at(text, 0) == '[' || begins_property(text)) return true;
    while (span_at(text, 0) == ')') text = text_skip_spaces(span_from(text, 1));
    if (span_at(text, 0) == '(') text = text_skip_spaces(span_from(text, 1));
    return span_at(text, 0) == ';' && begins_property(text_skip_spaces(span_from(text, 1)));
}

/* In Shift JIS, GBK or Big5 the backslash could be half of a character, and what follows no text.
 */
static bool may_have_ended_sooner(Span value) {
    for (size_t i = 0, length; i < value.length; i += length ? length : 1) {
        Span rest = span_from(value, i);
        if (!(length = text_character_length(rest)) &&
            text_starts_with(span_from(rest, 1), "\\]") && looks_like_sgf(span_from(rest, 3)))
            return true;
    }
    return false;
}

bool sgf_opens_with_any(Span text, const char *const *names) {
    text = text_skip_spaces(span_from(text, 1));
    if (span_at(text, 0) != ';') return false;
    while (text.length) {
        text = text_skip_spaces(span_from(text, 1));
        Span name = {text.data, sgf_name_length(text)};
        text = text_skip_spaces(span_from(text, name.length));
        if (span_at(text, 0) != '[' || text_is(name, "B") || text_is(name, "W")) return false;
        if (name_index(names, name) >= 0) return true;
        while (text.length && text.data[0] != ']')
            text = span_from(text, text.data[0] == '\\' && text.length > 1 ? 2 : 1);
    }
    return false;
}

bool sgf_take_value(RecordReader *reader, Stream *stream, bool is_point, Span *value) {
    int line = stream_line_number(stream), c = 0;
    size_t length = 0, open_brackets = 0;
    bool has_escapes = false;
    stream_skip(stream, 1);
    for (; (c = stream_peek(stream, length)) != STREAM_END && length <= MAX_FILE_BYTES; length++) {
        /* People leave the ] of PB[[Club]Ann] unescaped, where no valid SGF could have it. */
        if (c == ']' && (!open_brackets || may_follow_a_value(peek_at(stream, length + 1)))) break;
        if (c == '\\' && stream_peek(stream, length + 1) != STREAM_END) {
            c = stream_peek(stream, ++length);
            has_escapes = true;
        }
        open_brackets += c == '[';
        open_brackets -= c == ']' && open_brackets;
    }
    /* With the bytes that a line end is judged by in the window, the span stays where it is. */
    *value = (Span){stream_ahead(stream, length + 3).data, length};
    const char *next_game = open_brackets ? find_next_game(*value, is_point) : NULL;
    bool is_cut = c == STREAM_END || next_game;
    if (length > MAX_FILE_BYTES) record_refuse_length(reader, "One SGF value", MAX_FILE_BYTES);
    else if (is_cut)
        record_fail(reader, line, "A [ is never closed; the SGF file may be cut short");
    else if (has_escapes && may_have_ended_sooner(*value))
        record_fail(reader, line,
                    "A text is not UTF-8, and where it ends depends on its encoding; declare the "
                    "file's charset");
    stream_skip(stream, next_game ? (size_t)(next_game - value->data) : length + 1);
    return !is_cut;
}
