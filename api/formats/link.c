/* Links that carry a game's moves, one a line. Nothing is ever fetched. */
#include <ctype.h>
#include <stdlib.h>

#include "api/names.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

#include "api/formats/reader.h"

static bool is_link(Span line) {
    Span word = text_take_word(&line);
    return text_starts_with(word, "www.") || memmem(word.data, word.length, "://", 3) ||
           (memchr(word.data, '/', word.length) &&
            (memchr(word.data, '#', word.length) || memmem(word.data, word.length, "?g=", 3)));
}

/* What follows the first `mark` up to one of `ends`; its data is NULL if there is no mark. */
static Span part_after(Span link, const char *mark, const char *ends) {
    const char *found = link.data ? memmem(link.data, link.length, mark, strlen(mark)) : NULL;
    if (!found) return (Span){0};
    Span part = span_from(link, (size_t)(found - link.data) + strlen(mark));
    for (size_t i = 0; i < part.length; i++)
        if (strchr(ends, part.data[i])) part.length = i;
    return part;
}

/* One of the fragment's fields, each of which begins with # or `between`. */
static Span field_of(Span link, char between, const char *key) {
    char mark[16] = "#", ends[] = {between, '\0'};
    memcpy(mark + 1, key, strlen(key) + 1);
    Span value = part_after(link, mark, ends);
    mark[0] = between;
    return value.data ? value : part_after(part_after(link, "#", ""), mark, ends);
}

static void read_names(RecordReader *reader, Span names, Game *game) {
    Buffer text = {0};
    for (size_t i = 0; i < names.length; i++) {
        char digits[] = {span_at(names, i + 1), span_at(names, i + 2), '\0'}, c = names.data[i];
        if (c == '%' && isxdigit((uint8_t)digits[0]) && isxdigit((uint8_t)digits[1])) {
            c = (char)strtol(digits, NULL, 16);
            i += 2;
        }
        buffer_append(&text, c == '+' ? " " : &c, 1);
    }
    move_text_read(buffer_span(&text), game, record_origin(reader, record_line(reader)));
    buffer_free(&text);
}

static void read_setup(RecordReader *reader, Span names, Colour colour) {
    Position *start = &reader->record->game.start;
    Game stones = {.start.size = start->size};
    read_names(reader, names, &stones);
    for (int i = 0; i < stones.move_count; i++) {
        if (stones.moves[i] == PASS || position_stone(start, stones.moves[i]))
            record_fail(reader, record_line(reader), "The link cannot set up a stone at \"%s\"",
                        point_name(stones.moves[i], start->size).text);
        else set_add(&start->stones[colour], stones.moves[i]);
    }
}

static void note_cursor(RecordReader *reader, Span cursor) {
    int ply = text_take_digits(&cursor);
    if (ply >= 0 && ply < reader->record->game.move_count)
        warnings_add(&reader->record->warnings,
                     "The link shows the game after %d moves, but all were read; use \"ply\" to "
                     "stop there.",
                     ply);
}

/* Our viewer leaves out what has its default value. */
static void read_viewer_link(RecordReader *reader, Span link) {
    Record *record = reader->record;
    Span size = field_of(link, '&', "size="), rule = field_of(link, '&', "rule=");
    if (!record_read_size(reader, size.data ? size : span_of("15"), record_line(reader))) return;
    record_read_rule(reader, rule.data ? rule : span_of("freestyle"));
    read_setup(reader, field_of(link, '&', "black="), BLACK);
    read_setup(reader, field_of(link, '&', "white="), WHITE);
    if (text_is(field_of(link, '&', "first="), "white")) record->game.start.to_play = WHITE;
    read_names(reader, field_of(link, '&', "moves="), &record->game);
    note_cursor(reader, field_of(link, '&', "ply="));
}

static void read_renju_note_link(RecordReader *reader, Span link) {
    Record *record = reader->record;
    record->rule = RULE_RENJU;
    record->rule_hint = "the site that its link is from";
    read_names(reader, field_of(link, ',', "g:"), &record->game);
    note_cursor(reader, field_of(link, ',', "c:"));
    if (field_of(link, ',', "b:").data || field_of(link, ',', "w:").data ||
        field_of(link, ',', "o:").data)
        warnings_add(&record->warnings, "The link's free stones and options were left out.");
}

static bool read_link(RecordReader *reader) {
    Stream *stream = &reader->stream;
    for (; !is_link(record_peek_line(reader)); stream_skip_line(stream))
        if (stream_peek(stream, 0) == STREAM_END) return false;
    reader->record->line = stream->line;
    Span line = record_peek_line(reader), link = text_take_word(&line);
    Span gomocalc = part_after(link, "#/", "?&/"), playok = part_after(link, "g=gm+", "#&");
    if (!playok.data) playok = part_after(link, "g=gm%2B", "#&");
    if (field_of(link, '&', "moves=").data || field_of(link, '&', "black=").data ||
        field_of(link, '&', "white=").data)
        read_viewer_link(reader, link);
    else if (field_of(link, ',', "g:").data) read_renju_note_link(reader, link);
    else if (gomocalc.length || playok.length)
        read_names(reader, playok.length ? playok : gomocalc, &reader->record->game);
    else
        record_fail(reader, record_line(reader),
                    "No game is in this link itself, and links are never fetched; download the "
                    "game, and send its file");
    stream_skip_line(stream);
    return true;
}

static const char *recognise(Span line, Span rest) {
    return is_link(text_skip_spaces(line)) ? rest.data : NULL;
}

const Format link_format = {SIGN_WEAK, recognise, .read = read_link};
