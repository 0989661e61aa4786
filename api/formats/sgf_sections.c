#include "api/formats/sgf_sections.h"

#include "api/formats/sgf_tokens.h"
#include "api/names.h"
#include "api/text/text.h"

enum { LOOKAHEAD = 2048 };

/* The text is not decoded yet, but in the encodings that SGF is written in, neither ( nor ; is ever
 * half of a character. An escape gives up the search, since inside a comment every ] has one. */
static bool begins_root(Span text) {
    static const char *const only_in_roots[] = {"GM", "FF", "SZ", "CA", NULL};
    if (text.length > LOOKAHEAD) text.length = LOOKAHEAD;
    text = text_skip_spaces(span_from(text, 1));
    if (span_at(text, 0) != ';') return false;
    for (;;) {
        text = text_skip_spaces(span_from(text, 1));
        Span name = {text.data, sgf_name_length(text)};
        text = text_skip_spaces(span_from(text, name.length));
        if (span_at(text, 0) != '[') return false;
        for (; span_at(text, 0) != ']'; text = span_from(text, 1))
            if (!text.length || text.data[0] == '\\' ||
                (text.data[0] == '(' && span_at(text, 1) == ';'))
                return false;
        if (name.length == 2 && name_index(only_in_roots, name) >= 0) return true;
    }
}

/* How many of the file's next `most` bytes belong to the section. */
static size_t section_length(const SgfSections *sections, size_t most) {
    Span ahead = stream_ahead(sections->file, most + LOOKAHEAD);
    if (most > ahead.length) most = ahead.length;
    for (size_t at = !sections->has_begun; at < most; at++)
        if (ahead.data[at] == '(' && begins_root(span_from(ahead, at))) return at;
    return most;
}

static size_t read_section(void *context, char *bytes, size_t room) {
    SgfSections *sections = context;
    size_t count = section_length(sections, room);
    memcpy(bytes, stream_ahead(sections->file, 0).data, count);
    stream_skip(sections->file, count);
    sections->has_begun = true;
    return count;
}

static Charset declared_charset(Span head) {
    for (size_t at = 0; at < head.length; at++) {
        if (head.data[at] != ';' && head.data[at] != ']') continue;
        Span rest = text_skip_spaces(span_from(head, at + 1));
        if (!text_starts_with(rest, "CA")) continue;
        rest = text_skip_spaces(span_from(rest, 2));
        if (span_at(rest, 0) != '[') continue;
        Span name = {rest.data + 1, 0};
        for (char c; (c = span_at(rest, name.length + 1)) && c != '\\' && c != '[' && c != ']';)
            name.length++;
        if (span_at(rest, name.length + 1) == ']') return charset_named(text_trim(name));
    }
    return (Charset){0};
}

bool sgf_sections_next(SgfSections *sections, RecordReader *reader) {
    Stream *file = &reader->stream;
    stream_close(&sections->text);
    *sections = (SgfSections){stream_open((Source){sections, read_section}), .file = file};
    sections->text.line = file->line;
    if (stream_peek(file, 0) == STREAM_END) return false;
    if (file->is_utf8) return true;
    size_t length = section_length(sections, HEAD_BYTES);
    Charset own = declared_charset((Span){stream_ahead(file, 0).data, length});
    if (!stream_decode_as_it_says(&sections->text, own, reader->terms.assumed_charset))
        sections->unusable = own;
    return true;
}
