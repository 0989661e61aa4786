/* RenjuBase's and ShowRenju's .bdt, with a game on each line:
 * year,number=[black,white,result,moves,other fifth move,swap,comment] */
#include <stdio.h>

#include "api/formats/details.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

enum { SIZE = 15, YEAR_DIGITS = 4 };

static int hex_value(char c) {
    c = to_lower(c);
    return is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

static bool is_hex(Span text) {
    for (size_t i = 0; i < text.length; i++)
        if (hex_value(text.data[i]) < 0) return false;
    return text.length > 0;
}

static Span take_field(Span *rest) {
    const char *comma = memchr(rest->data, ',', rest->length);
    Span field = {rest->data, comma ? (size_t)(comma - rest->data) : rest->length};
    *rest = span_from(*rest, field.length + (comma != NULL));
    return text_trim(field);
}

static const char *result_of(Span sign) {
    return text_is(sign, "+")   ? "1-0"
           : text_is(sign, "-") ? "0-1"
           : text_is(sign, "=") ? "1/2-1/2"
                                : NULL;
}

static bool is_unknown(Span field) { return !field.length || text_is(field, "?"); }

/* Nothing escapes a comma in a name, so the names are all that comes before the result and the
 * moves. False if those two are nowhere. */
static bool take_names(Span *body, Span *names) {
    Span rest = *body;
    take_field(&rest);
    for (take_field(&rest); rest.length; take_field(&rest)) {
        Span after = rest, result = take_field(&after), moves = take_field(&after);
        if (!(result_of(result) && !moves.length) &&
            !((result_of(result) || is_unknown(result)) && is_hex(moves)))
            continue;
        *names = (Span){body->data, (size_t)(rest.data - body->data) - 1};
        *body = rest;
        return true;
    }
    return false;
}

static void read_names(RecordReader *reader, Span *body) {
    Span names = {0}, *source = take_names(body, &names) ? &names : body, all = names;
    Span black = take_field(source), white = take_field(source);
    if (names.length) {
        warnings_add(&reader->record->warnings,
                     "The players, \"%s\", have a comma too many, so they cannot be told apart.",
                     text_excerpt(all).text);
        details_add(reader, "players", all);
        return;
    }
    record_set_fact(reader, FACT_BLACK, black);
    record_set_fact(reader, FACT_WHITE, white);
}

/* A column and a row for each, from 1 at the bottom left. */
static void read_moves(RecordReader *reader, Span moves) {
    Game *game = &reader->record->game;
    Origin origin = record_origin(reader, record_line(reader));
    for (; moves.length && !origin.problem->kind; moves = span_from(moves, 2)) {
        int column = hex_value(moves.data[0]), row = hex_value(span_at(moves, 1));
        Span written = {moves.data, moves.length > 1 ? 2 : 1};
        if (column < 0 || row < 0) {
            record_fail(
                reader, origin.line,
                "Move %d (\"%s\") cannot be read; a .bdt move is two hex digits, such as 88",
                game->move_count + 1, text_excerpt(written).text);
            return;
        }
        if (!column && !row) game_add_move(game, PASS, origin);
        else game_add_stone(game, column - 1, SIZE - row, written, origin);
    }
}

/* Its columns have no I. */
static void read_other_fifth(RecordReader *reader, Span field) {
    Span rest = field;
    int x = 0, y = 0;
    char name[16];
    if (move_text_take_name(&rest, SIZE, &x, &y) && !rest.length && x != 'i' - 'a' && x <= SIZE &&
        y >= 0 && y < SIZE) {
        snprintf(name, sizeof name, "%c%d", 'a' + x - (x > 'i' - 'a'), SIZE - y);
        field = span_of(name);
    }
    if (!is_unknown(field) && !text_is(field, "-")) details_add(reader, "other fifth move", field);
}

static bool is_number(Span text) { return text_take_digits(&text) >= 0 && !text.length; }

static bool is_year_and_number(Span key) {
    Span year = take_field(&key);
    return is_number(year) && is_number(text_trim(key));
}

/* RenLib writes a tournament here. */
static void read_key(RecordReader *reader, Span key) {
    Span rest = key, first = take_field(&rest);
    rest = text_trim(rest);
    bool is_year = first.length == YEAR_DIGITS && is_number(first) && first.data[0] != '0';
    if (is_year || !first.length || is_year_and_number(key)) {
        if (is_year) record_set_fact(reader, FACT_DATE, first);
        else details_add(reader, "year", first);
        if (is_number(rest)) record_add_text(reader, TREE_ROOT, "GN", rest);
        else record_set_fact(reader, FACT_EVENT, rest);
    } else {
        record_set_fact(reader, FACT_EVENT, text_trim(key));
    }
}

static void read_game(RecordReader *reader, Span key, Span body) {
    read_key(reader, key);
    read_names(reader, &body);
    if (!memchr(body.data, ',', body.length))
        record_fail(reader, record_line(reader),
                    "The game lacks some of its fields, which are [black,white,result,moves]");
    Span result = take_field(&body);
    if (!is_unknown(result))
        record_set_fact(reader, FACT_RESULT,
                        result_of(result) ? span_of(result_of(result)) : result);
    read_moves(reader, take_field(&body));
    read_other_fifth(reader, take_field(&body));
    Span swap = take_field(&body);
    if (!is_unknown(swap)) details_add(reader, "swap", swap);
    if (text_trim(body).length) record_add_comment(reader, TREE_ROOT, text_trim(body));
}

static const char *find_opener(Span text) { return memmem(text.data, text.length, "=[", 2); }

/* Up to the line's end, or to the key of another game, if a line end was lost. */
static Span peek_entry(Stream *stream) {
    size_t length = 0, comma = 0, closer = 0;
    bool is_open = false;
    for (int c; length <= MAX_FILE_BYTES && (c = stream_peek(stream, length)) != STREAM_END &&
                !is_line_end(c);
         length++) {
        if (c == '=' && stream_peek(stream, length + 1) == '[') {
            if (is_open && comma && comma + 1 < length) {
                length = closer ? closer + 1 : comma;
                break;
            }
            is_open = true;
        }
        if (c == ']' && is_open) closer = length;
        if (!is_digit((char)c)) comma = c == ',' ? length : 0;
    }
    return (Span){stream_ahead(stream, length).data, length};
}

/* False if it is other text, such as a title. */
static bool read_entry(RecordReader *reader, Span entry) {
    if (entry.length > MAX_FILE_BYTES)
        return !record_refuse_length(reader, "A line", MAX_FILE_BYTES);
    const char *opener = find_opener(entry), *closer = memrchr(entry.data, ']', entry.length);
    Span key = {entry.data, opener ? (size_t)(opener - entry.data) : entry.length}, names;
    if (opener && closer && closer > opener) {
        read_game(reader, key, (Span){opener + 2, (size_t)(closer - opener) - 2});
    } else if (opener || is_year_and_number(key)) {
        record_fail(reader, record_line(reader),
                    "The game has no ] at its end; it may be cut short");
    } else if (closer && take_names(&entry, &names)) {
        record_fail(reader, record_line(reader), "The game has no =[ at its start");
    } else {
        return false;
    }
    return true;
}

static bool read_bdt(RecordReader *reader) {
    Stream *stream = &reader->stream;
    Record *record = reader->record;
    record_set_size(reader, SIZE, SIZE, 0);
    record->rule = RULE_RENJU;
    record->rule_hint = "its being RenjuBase's";
    bool found = false;
    for (stream_skip_spaces(stream); !found && stream_peek(stream, 0) != STREAM_END;) {
        record->line = stream->line;
        Span entry = peek_entry(stream);
        found = read_entry(reader, entry);
        stream_skip(stream, entry.length);
        if (entry.length > MAX_FILE_BYTES) stream_skip_line(stream);
        if (!found) stream_skip_spaces(stream);
    }
    return found;
}

static const char *recognise(Span line, Span rest) {
    const char *opener = find_opener(line);
    if (!opener) return NULL;
    Span key = {line.data, (size_t)(opener - line.data)}, body = span_from(line, key.length + 2),
         names;
    const char *closer = memrchr(body.data, ']', body.length);
    if (closer) body.length = (size_t)(closer - body.data);
    return is_year_and_number(key) || take_names(&body, &names) ? rest.data : NULL;
}

const Format bdt_format = {SIGN_TEXT, recognise, .read = read_bdt};
