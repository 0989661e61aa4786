/* The record of China's computer games contests:
 * {[C5][black][white][result][date][event];B(H,8);W(I,9)} */
#include "api/formats/reader.h"
#include "api/names.h"
#include "api/text/text.h"

enum { SIZE = 15, LOOKAHEAD = 64 };

static bool begins_record(Span text) {
    return span_at(text, 0) == '{' &&
           text_starts_with(text_skip_spaces(span_from(text, 1)), "[C5]");
}

/* A Chinese keyboard types its full-width form. */
static bool take_sign(Span *rest, char sign) {
    char wide[] = {'\xef', '\xbc', (char)(sign + 0x60), '\0'};
    *rest = text_skip_spaces(*rest);
    size_t length = span_at(*rest, 0) == sign ? 1 : text_starts_with(*rest, wide) ? 3 : 0;
    *rest = span_from(*rest, length);
    return length > 0;
}

/* B(H,8) */
static void read_move(RecordReader *reader) {
    Game *game = &reader->record->game;
    Span start = stream_ahead(&reader->stream, LOOKAHEAD), rest = span_from(start, 1);
    Colour colour = to_lower(start.data[0]) == 'w' ? WHITE : BLACK;
    int x = -1, row = -1, line = record_line(reader);
    if (take_sign(&rest, '(') && is_letter(span_at(rest = text_skip_spaces(rest), 0))) {
        x = to_lower(rest.data[0]) - 'a';
        rest = span_from(rest, 1);
        take_sign(&rest, ',');
        rest = text_skip_spaces(rest);
        row = text_take_digits(&rest);
    }
    bool is_whole = row >= 0 && take_sign(&rest, ')');
    Span written = {start.data, start.length - rest.length};
    if (!is_whole)
        record_fail(reader, line, "Move %d (\"%s\") cannot be read; write it as B(H,8)",
                    game->move_count + 1, text_excerpt(written).text);
    else if (colour != (Colour)(game->move_count % 2))
        record_fail(reader, line, "Move %d (%s) is %s's out of turn", game->move_count + 1,
                    text_excerpt(written).text, colour_names[colour]);
    else game_add_stone(game, x, SIZE - row, written, record_origin(reader, line));
    stream_skip(&reader->stream, written.length);
}

/* Stray words are common among the fields, but among the moves they could be one. */
static void read_between_fields(RecordReader *reader) {
    Span start = stream_ahead(&reader->stream, LOOKAHEAD), rest = start,
         after = span_from(start, 1);
    char letter = to_lower(start.data[0]);
    if ((letter == 'b' || letter == 'w') && take_sign(&after, '(')) {
        read_move(reader);
        return;
    }
    if (text_starts_with(start, "MARK")) rest = span_from(start, strlen("MARK"));
    else if (!take_sign(&rest, ';')) take_sign(&rest, ',');
    if (rest.data == start.data && (reader->record->game.move_count || letter == '('))
        record_fail(reader, record_line(reader), "\"%s\" is not a move such as B(H,8)",
                    text_excerpt(start).text);
    stream_skip(&reader->stream, rest.data > start.data ? (size_t)(rest.data - start.data) : 1);
}

static bool begins_move(Span text) {
    if (!take_sign(&text, ';')) return false;
    text = text_skip_spaces(text);
    char letter = to_lower(span_at(text, 0));
    text = span_from(text, text.length > 0);
    return (letter == 'b' || letter == 'w') && take_sign(&text, '(');
}

static Span peek_at(Stream *stream, size_t at) {
    Span text = span_from(stream_ahead(stream, at + LOOKAHEAD), at);
    return (Span){text.data, text.length < LOOKAHEAD ? text.length : LOOKAHEAD};
}

static bool is_at_record(Stream *stream) {
    return stream_peek(stream, 0) == '{' && begins_record(peek_at(stream, 0));
}

/* The first is the name of the game, and those after the event are marks on moves. A name may have
 * brackets of its own, but no field holds a move or another record. */
static void read_field(RecordReader *reader, int index) {
    Stream *stream = &reader->stream;
    size_t end = 1;
    int depth = 0, c;
    for (; end < HEAD_BYTES && (c = stream_peek(stream, end)) != STREAM_END; end++) {
        Span rest = peek_at(stream, end);
        if (begins_record(rest) || (c > ' ' && begins_move(rest))) break;
        if (c == '[') depth++;
        if (c != ']') continue;
        if (!depth || strchr("[;}\r\n", span_at(rest, 1))) break;
        depth--;
    }
    if (stream_peek(stream, end) != ']') {
        record_fail(reader, record_line(reader), "A [ is never closed");
        stream_skip(stream, end);
        return;
    }
    Span text = {stream_ahead(stream, end).data + 1, end - 1};
    if (index >= 1 && index <= FACT_COUNT) {
        record_set_fact(reader, (Fact)(index - 1), text);
        if (depth)
            warnings_add(&reader->record->warnings,
                         "A ] may be missing in \"%s\", which was read as one field.",
                         text_excerpt(text).text);
    }
    stream_skip(stream, end + 1);
}

static bool read_contest(RecordReader *reader) {
    Stream *stream = &reader->stream;
    for (; !is_at_record(stream); stream_skip(stream, 1))
        if (stream_peek(stream, 0) == STREAM_END) return false;
    reader->record->line = stream->line;
    record_set_size(reader, SIZE, SIZE, 0);
    stream_skip(stream, 1);
    for (int fields = 0, c; (c = stream_peek(stream, 0)) != '}';) {
        if (c == STREAM_END || is_at_record(stream)) {
            record_fail(reader, record_line(reader),
                        "A { is never closed; the file may be cut short");
            break;
        }
        if (c == '[') read_field(reader, reader->record->game.move_count ? 0 : fields++);
        else read_between_fields(reader);
        fields = min_int(fields, FACT_COUNT + 1);
    }
    return true;
}

static const char *recognise(Span line, Span rest) {
    const char *brace = memchr(line.data, '{', line.length);
    rest = span_from(rest, brace ? (size_t)(brace - line.data) : line.length);
    return begins_record(rest) ? rest.data : NULL;
}

const Format contest_format = {SIGN_TEXT, recognise, .read = read_contest};
