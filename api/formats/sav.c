/* Yixin-Board's .sav: lines with the height, the width and the count, then "row column" from 0. */
#include "api/formats/reader.h"
#include "api/text/text.h"

enum { HEADER_NUMBERS = 3, LOOKAHEAD = 256 };

/* Exactly `count` numbers, with spaces or a comma between. */
static bool read_numbers(Span line, int *numbers, int count) {
    for (int i = 0; i < count; i++) {
        line = text_skip_spaces(line);
        line = text_skip_spaces(span_from(line, i && span_at(line, 0) == ','));
        if ((numbers[i] = text_take_digits(&line)) < 0) return false;
    }
    return !text_trim(line).length;
}

static bool read_header(Span text, int numbers[HEADER_NUMBERS]) {
    for (int i = 0; i < HEADER_NUMBERS; i++) {
        if (i) text = text_skip_spaces(text);
        if (!read_numbers(text_take_line(&text), &numbers[i], 1)) return false;
    }
    return numbers[0] >= MIN_SIZE && numbers[0] < 100;
}

/* How many lines from here have one number each, up to two headers' worth. */
static int count_lone_numbers(Stream *stream) {
    Span text = stream_ahead(stream, LOOKAHEAD);
    if (text.length > LOOKAHEAD) text.length = LOOKAHEAD;
    int count = 0, number = 0;
    while (count < 2 * HEADER_NUMBERS && read_numbers(text_take_line(&text), &number, 1)) {
        text = text_skip_spaces(text);
        count++;
    }
    return count;
}

/* One or two numbers more than a header has are what is left of a game that was cut short. */
static bool is_at_header(Stream *stream, int numbers[HEADER_NUMBERS]) {
    int count = count_lone_numbers(stream);
    return count && count % HEADER_NUMBERS == 0 &&
           read_header(stream_ahead(stream, LOOKAHEAD), numbers);
}

static void next_line(Stream *stream) {
    stream_skip_line(stream);
    stream_skip_spaces(stream);
}

static bool read_sav(RecordReader *reader) {
    Stream *stream = &reader->stream;
    int header[HEADER_NUMBERS], next[HEADER_NUMBERS], stones = 0, line = record_line(reader);
    if (stream_peek(stream, 0) == STREAM_END) return false;
    if (!is_at_header(stream, header)) {
        while (stream_peek(stream, 0) != STREAM_END && !is_at_header(stream, next))
            next_line(stream);
        return !record_fail(reader, line,
                            "A .sav game begins with three lines: its height, width and count");
    }
    record_set_size(reader, header[1], header[0], line);
    for (int i = 0; i < HEADER_NUMBERS; i++) next_line(stream);
    for (; stream_peek(stream, 0) != STREAM_END && !is_at_header(stream, next); next_line(stream)) {
        if (stones >= header[2] && count_lone_numbers(stream) > 1) break;
        Span row = record_peek_line(reader);
        int point[2];
        if (read_numbers(row, point, 2)) {
            stones = min_int(stones + 1, MAX_GAME_MOVES + 1);
            game_add_stone(&reader->record->game, point[1], point[0], row,
                           record_origin(reader, record_line(reader)));
        } else if (stones < header[2]) {
            record_fail(reader, record_line(reader), "\"%s\" is not a row and a column",
                        text_excerpt(row).text);
        }
    }
    if (stones != header[2])
        record_fail(reader, line, "The .sav file counts %d moves but has %d; it may be cut short",
                    header[2], stones);
    return true;
}

static const char *recognise(Span line, Span rest) {
    int header[HEADER_NUMBERS];
    return read_numbers(line, header, 1) && read_header(rest, header) ? rest.data : NULL;
}

const Format sav_format = {SIGN_TEXT, recognise, .read = read_sav};
