#include "api/batch/splitter.h"

#include "api/settings.h"
#include "api/text/text.h"

Splitter splitter_open(Source source, bool by_lines) {
    return (Splitter){stream_open(source), .by_lines = by_lines};
}

void splitter_free(Splitter *splitter) { stream_close(&splitter->stream); }

static int peek(Splitter *splitter, size_t offset) {
    return stream_peek(&splitter->stream, offset);
}

/* Goes on to the next line that begins with {. One indented further than the broken request is a
 * part of it, unless it is the whole line, as a request of its own would be. */
static void resync(Splitter *splitter) {
    do {
        stream_skip_line(&splitter->stream);
        stream_skip_spaces(&splitter->stream);
    } while (peek(splitter, 0) != STREAM_END &&
             (peek(splitter, 0) != '{' || (splitter->stream.column > splitter->broken_column &&
                                           is_line_end(peek(splitter, 1)))));
    splitter->resyncing = false;
}

/* The length of the object that begins here; over the limit if it is too long; 0 if it is broken.
 */
static size_t object_length(Splitter *splitter, JsonOutline *found) {
    JsonOutline outline = {0};
    int previous = ',';
    bool new_line = false;
    while (outline.length <= MAX_REQUEST_BYTES) {
        int c = peek(splitter, outline.length);
        if (c == STREAM_END || (outline.quoted && is_line_end(c))) return 0;
        new_line |= is_line_end(c);
        bool is_structure = !outline.quoted && c > ' ';
        json_outline_add(&outline, (unsigned char)c);
        if (!is_structure) continue;
        /* Where no value can stand, a { on a new line begins the next request. */
        if (c == '{' && new_line && previous != ',' && previous != '[' && previous != ':') return 0;
        if (outline.depth > MAX_JSON_NESTING || (!outline.depth && c != '}')) return 0;
        if (!outline.depth) break;
        previous = c;
        new_line = false;
    }
    *found = outline;
    return outline.length;
}

static void refuse(Splitter *splitter, Piece *piece, size_t length) {
    Excerpt shown = text_excerpt(stream_line(&splitter->stream, MAX_REQUEST_BYTES));
    if (length > MAX_REQUEST_BYTES)
        problem_set(&piece->problem, PROBLEM_TOO_LARGE, NULL,
                    "One request may be at most %d bytes.", MAX_REQUEST_BYTES);
    else
        problem_set(&piece->problem, PROBLEM_MALFORMED_JSON, NULL,
                    "\"%s\" is not a whole JSON object; %s.", shown.text,
                    peek(splitter, 0) == '{' ? "check its quotes and brackets"
                                             : "for lines of moves, use format=moves");
    piece->text = span_of("");
    splitter->broken_column = splitter->stream.column;
    splitter->resyncing = true;
}

bool splitter_next(Splitter *splitter, Piece *piece) {
    if (!splitter->started) stream_obey_mark(&splitter->stream);
    splitter->started = true;
    if (splitter->resyncing && splitter->by_lines) stream_skip_line(&splitter->stream);
    else if (splitter->resyncing) resync(splitter);
    splitter->resyncing = false;
    stream_skip_spaces(&splitter->stream);
    /* The requests may sit in an array. */
    for (int c; !splitter->by_lines && ((c = peek(splitter, 0)) == '[' || c == ',' || c == ']');
         stream_skip_spaces(&splitter->stream))
        stream_skip(&splitter->stream, 1);
    if (peek(splitter, 0) == STREAM_END) return false;

    piece->outline = (JsonOutline){0};
    piece->line = splitter->stream.line;
    piece->problem.kind = PROBLEM_NONE;
    size_t length = splitter->by_lines ? stream_line(&splitter->stream, MAX_REQUEST_BYTES).length
                    : peek(splitter, 0) == '{' ? object_length(splitter, &piece->outline)
                                               : 0;
    if (!length || length > MAX_REQUEST_BYTES) {
        refuse(splitter, piece, length);
        return true;
    }
    /* A piece ends in no line end, so this reads nothing more and the text stays where it is. */
    piece->text = (Span){stream_ahead(&splitter->stream, length).data, length};
    stream_skip(&splitter->stream, length);
    return true;
}
