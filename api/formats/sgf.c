/* SGF: the main line of each game. It is read in one loop, so nesting costs no stack. */
#include <stdio.h>

#include "api/formats/sgf_tokens.h"
#include "api/names.h"
#include "api/text/text.h"

enum { LETTERS = 26, PASSED = -1, LARGEST_SIZE_WITH_TT_PASS = 19, GO_SIZE = 19, LOOKAHEAD = 1024 };

/* Points stay raw until the end, because SZ may come after them; and texts until their node's end,
 * because CA and the move may. */
typedef struct {
    RecordReader *reader;
    Decoder decoder;
    Buffer facts[FACT_COUNT], comment;
    int other_game; /* GM, if it is not ours */
    bool has_komi, has_charset;
    int first_player, setup_line;
    uint8_t setup[LETTERS][LETTERS];
    int move_count;
    struct {
        int x, y, line;
        Colour colour;
    } moves[MAX_GAME_MOVES];
} Sgf;

static bool read_point(Sgf *sgf, Span value, int *x, int *y) {
    if (value.length != 2 || !is_letter(value.data[0]) || !is_letter(value.data[1]))
        return record_fail(sgf->reader, record_line(sgf->reader),
                           "[%s] is not an SGF point, which is two letters such as [hh]",
                           text_excerpt(value).text);
    *x = to_lower(value.data[0]) - 'a';
    *y = to_lower(value.data[1]) - 'a';
    return true;
}

static bool add_move(Sgf *sgf, Colour colour, Span value) {
    static const char *const no_moves[] = {"resign", "swap", "timeout", "draw", NULL};
    if (name_index(no_moves, value) >= 0) return true;
    if (sgf->move_count == MAX_GAME_MOVES)
        return record_fail(sgf->reader, record_line(sgf->reader),
                           "A game may have at most %d moves, passes included", MAX_GAME_MOVES);
    int x = PASSED, y = PASSED, count = sgf->move_count;
    if (value.length && !text_is(value, "pass") && !read_point(sgf, value, &x, &y)) return false;
    if (count && sgf->moves[count - 1].colour == colour)
        return record_fail(
            sgf->reader, record_line(sgf->reader),
            "Move %d is %s's second in a row; put a pass, [], between the two or correct one",
            count + 1, colour_names[colour]);
    sgf->moves[count].x = x;
    sgf->moves[count].y = y;
    sgf->moves[count].line = record_line(sgf->reader);
    sgf->moves[count].colour = colour;
    sgf->move_count++;
    return true;
}

/* One point, or a rectangle such as aa:cc. */
static bool add_setup(Sgf *sgf, Stone stone, Span value) {
    if (!value.length) return true;
    if (sgf->move_count)
        return record_fail(sgf->reader, record_line(sgf->reader),
                           "Stones are set up after the first move; keep AB, AW and AE before it");
    bool rectangle = value.length == 5 && value.data[2] == ':';
    int left = 0, top = 0, right = 0, bottom = 0;
    if (!read_point(sgf, rectangle ? (Span){value.data, 2} : value, &left, &top) ||
        !read_point(sgf, span_from(value, rectangle ? 3 : 0), &right, &bottom))
        return false;
    sgf->setup_line = record_line(sgf->reader);
    for (int y = min_int(top, bottom); y <= max_int(top, bottom); y++) {
        for (int x = min_int(left, right); x <= max_int(left, right); x++) {
            if ((sgf->setup[y][x] ^ stone) == STONE_WALL)
                return record_fail(sgf->reader, record_line(sgf->reader),
                                   "[%s] is set up in both colours; keep one",
                                   text_excerpt(value).text);
            sgf->setup[y][x] = (uint8_t)stone;
        }
    }
    return true;
}

static bool read_player(Sgf *sgf, Span value) {
    static const char *const players[] = {"b", "w", "1", "2", NULL};
    int player = name_index(players, value);
    if (player < 0)
        return record_fail(sgf->reader, record_line(sgf->reader), "PL[%s] must be PL[B] or PL[W]",
                           text_excerpt(value).text);
    if (!sgf->move_count) sgf->first_player = player % 2;
    return true;
}

static void read_game_type(Sgf *sgf, Span value) {
    if (text_is(value, "1") || text_is(value, "5")) sgf->other_game = value.data[0] - '0';
    else if (!text_is(value, "4"))
        record_fail(sgf->reader, record_line(sgf->reader),
                    "GM[%s] is another game; Gomoku and renju are GM[4]", text_excerpt(value).text);
}

static void read_charset(Sgf *sgf, Span value) {
    /* Opening a decoder may load a library, which a file must not make us do over and over. */
    if (sgf->has_charset || sgf->reader->stream.is_utf8 || sgf->reader->is_passing_over) return;
    sgf->has_charset = true;
    if (!text_is(value, "UTF-8")) decoder_open(&sgf->decoder, charset_named(value).text);
}

static void keep_text(Sgf *sgf, Buffer *text, Span value) {
    if (text->length + value.length > MAX_FILE_BYTES) {
        record_refuse_length(sgf->reader, "The text of a node", MAX_FILE_BYTES);
        return;
    }
    if (text->length) buffer_append_text(text, "\n");
    buffer_append(text, value.data, value.length);
}

static void apply(Sgf *sgf, Span name, Span written) {
    static const char *const setups[] = {"AE", "AB", "AW", NULL};
    static const char *const facts[] = {"PB", "PW", "RE", "DT", "EV", NULL};
    Span value = text_trim(written);
    double number = 0;
    int index = 0;
    if (text_is(name, "B") || text_is(name, "W"))
        add_move(sgf, text_is(name, "W") ? WHITE : BLACK, value);
    else if (text_is(name, "C") || text_is(name, "GC")) keep_text(sgf, &sgf->comment, written);
    else if ((index = name_index(facts, name)) >= 0) keep_text(sgf, &sgf->facts[index], written);
    else if ((index = name_index(setups, name)) >= 0) add_setup(sgf, (Stone)index, value);
    else if (text_is(name, "SZ")) record_read_size(sgf->reader, value, record_line(sgf->reader));
    else if (text_is(name, "PL")) read_player(sgf, value);
    else if (text_is(name, "GM")) read_game_type(sgf, value);
    else if (text_is(name, "RU")) record_read_rule(sgf->reader, value);
    else if (text_is(name, "CA")) read_charset(sgf, value);
    else if (text_is(name, "KM")) sgf->has_komi = text_to_number(value, &number) && number != 0;
}

static void end_node(Sgf *sgf) {
    if (!sgf->comment.length) return;
    Buffer text = {0};
    sgf_append_text(buffer_span(&sgf->comment), &sgf->decoder, &text);
    record_add_comment(sgf->reader, sgf->move_count, buffer_span(&text));
    buffer_free(&text);
    sgf->comment.length = 0;
}

static void read_property(Sgf *sgf, bool on_main_line) {
    RecordReader *reader = sgf->reader;
    Stream *stream = &reader->stream;
    int line = record_line(reader);
    char seen[sizeof(Excerpt)];
    Span here = stream_ahead(stream, sizeof seen);
    here.length = here.length < sizeof seen ? here.length : sizeof seen;
    here.data = memcpy(seen, here.data, here.length);
    SgfName name;
    if (!sgf_take_name(stream, &name) && !reader->record->problem.kind)
        record_fail(reader, line, "\"%s\" is not SGF; a ] inside a comment must be written \\]",
                    text_excerpt(text_take_word(&here)).text);
    for (; stream_peek(stream, 0) == '['; stream_skip_spaces(stream)) {
        Span value = sgf_take_value(reader);
        if (on_main_line && !reader->record->problem.kind) apply(sgf, span_of(name.text), value);
    }
}

/* Only a game's root has these properties, so the game before it was cut short. */
static bool begins_next_game(const Sgf *sgf) {
    Stream *stream = &sgf->reader->stream;
    if (!sgf->move_count && !sgf->reader->record->problem.kind) return false;
    Span rest = stream_ahead(stream, sizeof "(;GM[");
    return text_starts_with(rest, "(;GM[") || text_starts_with(rest, "(;FF[");
}

/* The main line takes the first branch each time, so it ends at the first ). */
static void read_tree(Sgf *sgf) {
    Stream *stream = &sgf->reader->stream;
    bool on_main_line = true;
    int64_t depth = 0;
    do {
        stream_skip_spaces(stream);
        int c = stream_peek(stream, 0);
        if (c == STREAM_END || (c == '(' && begins_next_game(sgf))) {
            record_fail(sgf->reader, record_line(sgf->reader),
                        "A ( is never closed; the SGF file may be cut short");
            return;
        }
        depth += (c == '(') - (c == ')');
        on_main_line &= c != ')';
        if (c == '(' || c == ')' || c == ';') {
            end_node(sgf);
            stream_skip(stream, 1);
        } else {
            read_property(sgf, on_main_line);
        }
    } while (depth > 0);
}

static bool place_setup(const Sgf *sgf) {
    RecordReader *reader = sgf->reader;
    Position *start = &reader->record->game.start;
    for (int y = 0; y < LETTERS; y++) {
        for (int x = 0; x < LETTERS; x++) {
            if (!sgf->setup[y][x]) continue;
            if (x >= start->size || y >= start->size)
                return record_fail(reader, sgf->setup_line,
                                   "The setup stone [%c%c] is off the %dx%d board", 'a' + x,
                                   'a' + y, start->size, start->size);
            set_add(&start->stones[sgf->setup[y][x] - 1], point_at(x, y));
        }
    }
    int lead = position_count(start, BLACK) - position_count(start, WHITE);
    int player = sgf->move_count               ? (int)sgf->moves[0].colour
                 : sgf->first_player != NOBODY ? sgf->first_player
                 : reader->terms.player >= 0   ? reader->terms.player
                                               : lead;
    if (player != BLACK && player != WHITE)
        return record_fail(
            reader, sgf->setup_line,
            "The stone counts fit neither side's turn; add PL[B] or PL[W], or send to_play");
    start->to_play = (Colour)player;
    return true;
}

static void play_moves(const Sgf *sgf) {
    Record *record = sgf->reader->record;
    for (int i = 0; i < sgf->move_count && !record->problem.kind; i++) {
        Origin origin = record_origin(sgf->reader, sgf->moves[i].line);
        int x = sgf->moves[i].x, y = sgf->moves[i].y;
        char written[] = {(char)('a' + x), (char)('a' + y), '\0'};
        bool is_old_pass =
            !strcmp(written, "tt") && record->game.start.size <= LARGEST_SIZE_WITH_TT_PASS;
        if (x == PASSED || is_old_pass) game_add_move(&record->game, PASS, origin);
        else game_add_stone(&record->game, x, y, span_of(written), origin);
    }
}

/* Only a capture frees a point, though a stone with no liberties is common enough in Gomoku. */
static bool plays_a_point_twice(const Sgf *sgf) {
    bool is_taken[LETTERS][LETTERS] = {0};
    for (int i = 0; i < sgf->move_count; i++) {
        int x = sgf->moves[i].x, y = sgf->moves[i].y;
        if (x == PASSED || (x == y && x == 't' - 'a')) continue;
        if (is_taken[y][x] || sgf->setup[y][x]) return true;
        is_taken[y][x] = true;
    }
    return false;
}

static void tell_from_go(const Sgf *sgf) {
    Record *record = sgf->reader->record;
    bool is_go_size = !record->states_size || record->game.start.size == GO_SIZE;
    const char *sign = sgf->has_komi && is_go_size ? "has komi"
                       : plays_a_point_twice(sgf)  ? "plays a point twice, as after a capture"
                                                   : NULL;
    if (sgf->other_game == 1 && sign)
        record_fail(sgf->reader, 0,
                    "This is a game of Go: it says GM[1], and %s. Gomoku and renju are GM[4]",
                    sign);
    warnings_add(&record->warnings,
                 "The file says GM[%d], as some renju programs do, and was read as GM[4] on %dx%d.",
                 sgf->other_game, record->game.start.size, record->game.start.size);
}

static void finish(Sgf *sgf) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        Buffer text = {0};
        sgf_append_text(buffer_span(&sgf->facts[fact]), &sgf->decoder, &text);
        record_set_fact(sgf->reader, fact, buffer_span(&text));
        buffer_free(&text);
        buffer_free(&sgf->facts[fact]);
    }
    buffer_free(&sgf->comment);
    decoder_close(&sgf->decoder);
    if (sgf->other_game) tell_from_go(sgf);
    if (!sgf->reader->record->problem.kind && place_setup(sgf)) play_moves(sgf);
}

static bool find_tree(RecordReader *reader) {
    Stream *stream = &reader->stream;
    for (int c; (c = stream_peek(stream, 0)) != STREAM_END; stream_skip(stream, 1))
        if (c == '(' &&
            sgf_begins_tree(stream_ahead(stream, LOOKAHEAD), reader->record->number == 1))
            return true;
    return false;
}

static bool read_sgf(RecordReader *reader) {
    if (!find_tree(reader)) return false;
    reader->record->line = reader->stream.line;
    Sgf sgf;
    memset(&sgf, 0, offsetof(Sgf, moves));
    sgf.reader = reader;
    sgf.first_player = NOBODY;
    read_tree(&sgf);
    finish(&sgf);
    return true;
}

static const char *recognise(Span line, Span rest) {
    size_t indent = line.length - text_skip_spaces(line).length;
    for (size_t i = indent; i < line.length; i++)
        if (sgf_begins_tree(span_from(rest, i), i == indent)) return rest.data + i;
    return NULL;
}

const Format sgf_format = {SIGN_TEXT, recognise, .read = read_sgf};
