#include "api/batch/splitter.h"

#include "api/request/json_input.h"
#include "api/settings.h"

enum { READ_BYTES = 1 << 16, END = -1, LONGEST_SPACE = 3 };

Splitter splitter_open(Source source, bool by_lines) {
    return (Splitter){.source = source, .by_lines = by_lines, .line = 1};
}

void splitter_free(Splitter *splitter) {
    buffer_free(&splitter->raw);
    buffer_free(&splitter->text);
}

static void read_more(Splitter *splitter) {
    Buffer *raw = &splitter->raw;
    char *room = buffer_reserve(raw, READ_BYTES);
    size_t count = room ? splitter->source.read(splitter->source.context, room, READ_BYTES) : 0;
    raw->length += count;
    splitter->ended = !count || splitter->text.failed;
    Span bytes = buffer_span(raw);
    if (!splitter->started) {
        if (count && bytes.length < 3 && (uint8_t)bytes.data[0] >= 0xef) return;
        splitter->encoding = text_skip_mark(&bytes);
        splitter->started = true;
    }
    if (splitter->at > READ_BYTES) {
        buffer_drop_front(&splitter->text, splitter->at);
        splitter->at = 0;
    }
    size_t used = bytes.length;
    if (splitter->encoding == ENCODING_UTF8)
        buffer_append(&splitter->text, bytes.data, bytes.length);
    else used = text_append_utf16(&splitter->text, bytes, splitter->encoding);
    buffer_drop_front(raw, raw->length - (bytes.length - used));
}

static int peek(Splitter *splitter, size_t offset) {
    while (splitter->at + offset >= splitter->text.length) {
        if (splitter->ended) return END;
        read_more(splitter);
    }
    return (uint8_t)splitter->text.data[splitter->at + offset];
}

static Span ahead(const Splitter *splitter, size_t length) {
    return (Span){splitter->text.data + splitter->at, length};
}
static bool is_line_end(int c) { return c == '\n' || c == '\r'; }

static void advance(Splitter *splitter, size_t count) {
    for (; count; count--) {
        int c = peek(splitter, 0);
        bool before_line_feed =
            c == '\r' &&
            (peek(splitter, 1) == '\n' || (peek(splitter, 1) == '\r' && peek(splitter, 2) == '\n'));
        splitter->line += is_line_end(c) && !before_line_feed;
        splitter->column = is_line_end(c) ? 0 : splitter->column + 1;
        splitter->at++;
    }
}

static size_t space_length(Splitter *splitter) {
    if (peek(splitter, 0) == END) return 0;
    if (peek(splitter, 0) >= 0x80) peek(splitter, LONGEST_SPACE - 1);
    return text_space_length(ahead(splitter, splitter->text.length - splitter->at));
}

static void skip_line(Splitter *splitter) {
    for (int c; (c = peek(splitter, 0)) != END && !is_line_end(c);) advance(splitter, 1);
}

static void skip_spaces(Splitter *splitter) {
    for (size_t length; (length = space_length(splitter));) advance(splitter, length);
}

/* Goes on to the next line that begins with {. One indented further than the broken request is a
 * part of it, unless it is the whole line, as a request of its own would be. */
static void resync(Splitter *splitter) {
    do {
        skip_line(splitter);
        skip_spaces(splitter);
    } while (peek(splitter, 0) != END &&
             (peek(splitter, 0) != '{' ||
              (splitter->column > splitter->broken_column && is_line_end(peek(splitter, 1)))));
    splitter->resyncing = false;
}

static size_t line_length(Splitter *splitter) {
    size_t length = 0;
    for (int c;
         length <= MAX_REQUEST_BYTES && (c = peek(splitter, length)) != END && !is_line_end(c);)
        length++;
    return length;
}

/* The length of the object that begins here; over the limit if it is too long; 0 if it is broken.
 */
static size_t object_length(Splitter *splitter) {
    int depth = 0, previous = ',';
    bool quoted = false, new_line = false;
    size_t length = 0;
    for (int c; length <= MAX_REQUEST_BYTES; length++) {
        if ((c = peek(splitter, length)) == END || (quoted && is_line_end(c))) return 0;
        new_line |= is_line_end(c);
        if (quoted) {
            length += c == '\\' && !is_line_end(peek(splitter, length + 1));
            quoted = c != '"';
        } else if (c > ' ') {
            /* Where no value can stand, a { on a new line begins the next request. */
            if (c == '{' && new_line && previous != ',' && previous != '[' && previous != ':')
                return 0;
            quoted = c == '"';
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
            if (depth > MAX_JSON_NESTING || (!depth && c != '}')) return 0;
            if (!depth) return length + 1;
            previous = c;
            new_line = false;
        }
    }
    return length;
}

static void refuse(Splitter *splitter, Piece *piece, size_t length) {
    size_t shown = line_length(splitter);
    if (length > MAX_REQUEST_BYTES)
        problem_set(&piece->problem, PROBLEM_TOO_LARGE, NULL,
                    "One request may be at most %d bytes.", MAX_REQUEST_BYTES);
    else
        problem_set(&piece->problem, PROBLEM_MALFORMED_JSON, NULL,
                    "\"%s\" is not a whole JSON object; %s.",
                    text_excerpt(ahead(splitter, shown)).text,
                    peek(splitter, 0) == '{' ? "check its quotes and brackets"
                                             : "for lines of moves, use format=moves");
    piece->text = span_of("");
    splitter->broken_column = splitter->column;
    splitter->resyncing = true;
}

bool splitter_next(Splitter *splitter, Piece *piece) {
    if (splitter->resyncing && splitter->by_lines) skip_line(splitter);
    else if (splitter->resyncing) resync(splitter);
    splitter->resyncing = false;
    skip_spaces(splitter);
    /* The requests may sit in an array. */
    for (int c; !splitter->by_lines && ((c = peek(splitter, 0)) == '[' || c == ',' || c == ']');
         skip_spaces(splitter))
        advance(splitter, 1);
    if (peek(splitter, 0) == END) return false;

    piece->line = splitter->line;
    piece->problem.kind = PROBLEM_NONE;
    size_t length = splitter->by_lines         ? line_length(splitter)
                    : peek(splitter, 0) == '{' ? object_length(splitter)
                                               : 0;
    if (!length || length > MAX_REQUEST_BYTES) {
        refuse(splitter, piece, length);
        return true;
    }
    /* A piece ends in no line end, so this reads nothing more and the text stays where it is. */
    advance(splitter, length);
    piece->text = (Span){splitter->text.data + splitter->at - length, length};
    return true;
}
