#include "api/formats/sgf_tokens.h"

#include "api/text/text.h"

enum { LOOKAHEAD = 256 };

static size_t name_length(Span text) {
    size_t length = 0;
    while (is_letter(span_at(text, length)) || is_digit(span_at(text, length))) length++;
    return length;
}

static bool begins_property(Span text) {
    size_t length = name_length(text);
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

static bool is_capital(char c) { return is_letter(c) && c != to_lower(c); }

bool sgf_take_name(Stream *stream, SgfName *name) {
    Span word = stream_ahead(stream, LOOKAHEAD);
    word.length = name_length((Span){word.data, word.length < LOOKAHEAD ? word.length : LOOKAHEAD});
    /* In FF[3], small letters only pad a name out, as in SiZe. Short names may be in any case. */
    bool is_padded = word.length > 2 && is_capital(word.data[0]);
    *name = (SgfName){0};
    size_t length = 0;
    for (size_t i = 0; i < word.length && length < sizeof name->text - 1; i++)
        if (!is_padded || is_capital(word.data[i]))
            name->text[length++] =
                (char)(is_letter(word.data[i]) ? word.data[i] & ~0x20 : word.data[i]);
    stream_skip(stream, word.length ? word.length : 1);
    stream_skip_spaces(stream);
    return word.length && stream_peek(stream, 0) == '[';
}

static bool is_followed_by_sgf(Stream *stream, size_t offset) {
    Span rest = span_from(stream_ahead(stream, offset + LOOKAHEAD), offset);
    rest.length = rest.length < LOOKAHEAD ? rest.length : LOOKAHEAD;
    for (rest = text_skip_spaces(rest); span_at(rest, 0) == ';' || span_at(rest, 0) == '(';)
        rest = text_skip_spaces(span_from(rest, 1));
    return !rest.length || rest.data[0] == ')' || rest.data[0] == '[' || begins_property(rest);
}

Span sgf_take_value(RecordReader *reader) {
    Stream *stream = &reader->stream;
    int line = record_line(reader);
    size_t length = 0, backslashes = 0;
    bool is_utf8 = true, follows_wide = false;
    stream_skip(stream, 1);
    for (int c; (c = stream_peek(stream, length)) != STREAM_END && length <= MAX_FILE_BYTES;) {
        /* In Shift JIS, GBK and Big5, half a character may look like \ or ]. Files often declare
         * the wrong encoding or none, so there it is what follows that tells. */
        if (c == ']' && (follows_wide && !is_utf8 ? is_followed_by_sgf(stream, length + 1)
                                                  : backslashes % 2 == 0))
            break;
        size_t width =
            c < 0x80 ? 1
                     : text_character_length(span_from(stream_ahead(stream, length + 4), length));
        is_utf8 &= width > 0 || stream->is_utf8;
        follows_wide = c >= 0x80 || (follows_wide && c == '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        length += width ? width : 1;
    }
    if (length > MAX_FILE_BYTES) record_refuse_length(reader, "One SGF value", MAX_FILE_BYTES);
    else if (stream_peek(stream, length) != ']')
        record_fail(reader, line, "A [ is never closed; the SGF file may be cut short");
    /* With the bytes that a line end is judged by in the window, the span stays where it is. */
    Span value = {stream_ahead(stream, length + 3).data, length};
    stream_skip(stream, length + 1);
    return value;
}

void sgf_append_text(Span value, const Decoder *decoder, Buffer *out) {
    Buffer decoded = {0};
    if (decoder->converter) {
        decoder_append(decoder, value, &decoded);
        value = buffer_span(&decoded);
    }
    for (; value.length; value = span_from(value, 1)) {
        if (value.data[0] == '\\' && value.length > 1) {
            value = span_from(value, 1);
            /* A line end after a backslash is no part of the text. */
            if (text_starts_with(value, "\r\n")) value = span_from(value, 1);
            if (is_line_end(value.data[0])) continue;
        }
        buffer_append(out, value.data, 1);
    }
    buffer_free(&decoded);
}
