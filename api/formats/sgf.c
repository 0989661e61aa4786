/* SGF: the main line of one game. It is read in one loop, so nesting costs no stack. */
#include <stdio.h>

#include "api/formats/reader.h"
#include "api/names.h"
#include "api/text/text.h"

enum { LETTERS = 26, PASSED = -1, LARGEST_SIZE_WITH_TT_PASS = 19, NOBODY = -1 };

/* Points stay raw until the end, because SZ may come after them. */
typedef struct {
    Span rest;
    int line;
    bool double_bytes; /* a byte above 0x80 takes the next with it, as in Shift JIS, GBK and Big5 */
    RecordReader reader;
    Problem problem;

    int properties, width, height, size_line, first_player, setup_line;
    uint8_t setup[LETTERS][LETTERS];
    int move_count;
    struct {
        int x, y, line;
        Colour colour;
        Span written;
    } moves[MAX_GAME_MOVES];
} Sgf;

static bool begins_tree(Span text) {
    if (span_at(text, 0) != '(') return false;
    text = text_skip_spaces(span_from(text, 1));
    if (span_at(text, 0) != ';') return false;
    do text = text_skip_spaces(span_from(text, 1));
    while (span_at(text, 0) == ';');
    while (is_letter(span_at(text, 0))) text = span_from(text, 1);
    char next = span_at(text_skip_spaces(text), 0);
    return next == '[' || next == ')';
}

static void advance(Sgf *sgf, size_t count) {
    for (; count && sgf->rest.length; count--) {
        char c = sgf->rest.data[0], next = span_at(sgf->rest, 1);
        bool doubled = next == '\r' && span_at(sgf->rest, 2) == '\n';
        sgf->line += c == '\n' || (c == '\r' && next != '\n' && !doubled);
        sgf->rest = span_from(sgf->rest, 1);
    }
}

static char peek(Sgf *sgf) {
    advance(sgf, sgf->rest.length - text_skip_spaces(sgf->rest).length);
    return span_at(sgf->rest, 0);
}

static bool take_value(Sgf *sgf, Span *value) {
    int opened = sgf->line;
    advance(sgf, 1);
    Span start = sgf->rest;
    while (sgf->rest.length && sgf->rest.data[0] != ']') {
        if (sgf->rest.data[0] == '\\') advance(sgf, 1);
        advance(sgf, sgf->double_bytes && (uint8_t)span_at(sgf->rest, 0) > 0x80 ? 2 : 1);
    }
    if (!sgf->rest.length)
        return record_fail(&sgf->reader, opened,
                           "A [ is never closed; the SGF file may be cut short");
    *value = text_trim((Span){start.data, start.length - sgf->rest.length});
    advance(sgf, 1);
    return true;
}

static bool read_point(Sgf *sgf, Span value, int *x, int *y) {
    if (value.length != 2 || !is_letter(value.data[0]) || !is_letter(value.data[1]))
        return record_fail(&sgf->reader, sgf->line,
                           "[%s] is not an SGF point, which is two letters such as [hh]",
                           text_excerpt(value).text);
    *x = to_lower(value.data[0]) - 'a';
    *y = to_lower(value.data[1]) - 'a';
    return true;
}

static bool add_move(Sgf *sgf, Colour colour, Span value) {
    if (sgf->move_count == MAX_GAME_MOVES)
        return record_fail(&sgf->reader, sgf->line,
                           "A game may have at most %d moves, passes included", MAX_GAME_MOVES);
    int x = PASSED, y = PASSED, count = sgf->move_count;
    if (value.length && !read_point(sgf, value, &x, &y)) return false;
    if (count && sgf->moves[count - 1].colour == colour)
        return record_fail(
            &sgf->reader, sgf->line,
            "Move %d is %s's second in a row; put a pass, [], between the two or correct one",
            count + 1, colour_names[colour]);
    sgf->moves[count].x = x;
    sgf->moves[count].y = y;
    sgf->moves[count].line = sgf->line;
    sgf->moves[count].colour = colour;
    sgf->moves[count].written = value;
    sgf->move_count++;
    return true;
}

/* One point, or a rectangle such as aa:cc. */
static bool add_setup(Sgf *sgf, Stone stone, Span value) {
    if (!value.length) return true;
    if (sgf->move_count)
        return record_fail(&sgf->reader, sgf->line,
                           "Stones are set up after the first move; keep AB, AW and AE before it");
    bool rectangle = value.length == 5 && value.data[2] == ':';
    int left = 0, top = 0, right = 0, bottom = 0;
    if (!read_point(sgf, rectangle ? (Span){value.data, 2} : value, &left, &top) ||
        !read_point(sgf, span_from(value, rectangle ? 3 : 0), &right, &bottom))
        return false;
    sgf->setup_line = sgf->line;
    for (int y = min_int(top, bottom); y <= max_int(top, bottom); y++) {
        for (int x = min_int(left, right); x <= max_int(left, right); x++) {
            if ((sgf->setup[y][x] ^ stone) == STONE_WALL)
                return record_fail(&sgf->reader, sgf->line,
                                   "[%s] is set up in both colours; keep one",
                                   text_excerpt(value).text);
            sgf->setup[y][x] = (uint8_t)stone;
        }
    }
    return true;
}

static bool read_size(Sgf *sgf, Span value) {
    Span rest = value;
    sgf->size_line = sgf->line;
    sgf->height = sgf->width = text_take_digits(&rest);
    if (span_at(rest, 0) == ':' || to_lower(span_at(rest, 0)) == 'x') {
        rest = span_from(rest, 1);
        sgf->height = text_take_digits(&rest);
    }
    if (!rest.length && sgf->width >= 0 && sgf->height >= 0) return true;
    return record_fail(&sgf->reader, sgf->line, "SZ[%s] is not a size", text_excerpt(value).text);
}

static bool read_player(Sgf *sgf, Span value) {
    static const char *const players[] = {"b", "w", "1", "2", NULL};
    int player = name_index(players, value);
    if (player < 0)
        return record_fail(&sgf->reader, sgf->line, "PL[%s] must be PL[B] or PL[W]",
                           text_excerpt(value).text);
    if (!sgf->move_count) sgf->first_player = player % 2;
    return true;
}

static bool apply(Sgf *sgf, Span name, Span value) {
    static const char *const setups[] = {"AE", "AB", "AW", NULL};
    if (text_is(name, "B") || text_is(name, "W"))
        return add_move(sgf, text_is(name, "W") ? WHITE : BLACK, value);
    if (name_index(setups, name) >= 0)
        return add_setup(sgf, (Stone)name_index(setups, name), value);
    if (text_is(name, "SZ")) return read_size(sgf, value);
    if (text_is(name, "PL")) return read_player(sgf, value);
    if (text_is(name, "GM") && !text_is(value, "4"))
        return record_fail(&sgf->reader, sgf->line,
                           "GM[%s] is another game; Gomoku and renju are GM[4]",
                           text_excerpt(value).text);
    if (text_is(name, "RU") && (sgf->reader.rule = record_rule_named(value)) == NO_RULE)
        snprintf(sgf->reader.warning, sizeof sgf->reader.warning,
                 "The file's rule, \"%s\", is not a known one.", text_excerpt(value).text);
    return true;
}

static bool read_property(Sgf *sgf, bool on_main_line) {
    Span name = {sgf->rest.data, 0};
    while (is_letter(span_at(sgf->rest, name.length)) ||
           (name.length && is_digit(span_at(sgf->rest, name.length))))
        name.length++;
    Span here = sgf->rest;
    int line = sgf->line;
    advance(sgf, name.length);
    if (!name.length || peek(sgf) != '[')
        return record_fail(&sgf->reader, line,
                           "\"%s\" is not SGF; a ] inside a comment must be written \\]",
                           text_excerpt(text_take_word(&here)).text);
    sgf->properties++;
    while (peek(sgf) == '[') {
        Span value = {"", 0};
        if (!take_value(sgf, &value) || (on_main_line && !apply(sgf, name, value))) return false;
    }
    return true;
}

/* The main line takes the first branch each time, so it ends at the first ). */
static bool read_tree(Sgf *sgf) {
    bool on_main_line = true;
    int depth = 0;
    do {
        char c = peek(sgf);
        if (!sgf->rest.length)
            return record_fail(&sgf->reader, sgf->line,
                               "A ( is never closed; the SGF file may be cut short");
        depth += (c == '(') - (c == ')');
        on_main_line &= c != ')';
        if (c == '(' || c == ')' || c == ';') advance(sgf, 1);
        else if (!read_property(sgf, on_main_line)) return false;
    } while (depth > 0);
    for (; sgf->rest.length; advance(sgf, 1))
        if (begins_tree(sgf->rest)) return record_refuse_second_game(&sgf->reader, sgf->line);
    return true;
}

static bool place_setup(const Sgf *sgf, RecordReader *reader) {
    Position *start = &reader->game->start;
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
                 : reader->stated_player >= 0  ? reader->stated_player
                                               : lead;
    if (player != BLACK && player != WHITE)
        return record_fail(
            reader, sgf->setup_line,
            "The stone counts fit neither side's turn; add PL[B] or PL[W], or send to_play");
    start->to_play = (Colour)player;
    return true;
}

static bool build_game(const Sgf *sgf, RecordReader *reader) {
    if (sgf->size_line && !record_set_size(reader, sgf->width, sgf->height, sgf->size_line))
        return false;
    if (!place_setup(sgf, reader)) return false;
    for (int i = 0; i < sgf->move_count && !reader->problem->kind; i++) {
        Origin origin = record_origin(reader, sgf->moves[i].line);
        bool old_pass = text_is(sgf->moves[i].written, "tt") &&
                        reader->game->start.size <= LARGEST_SIZE_WITH_TT_PASS;
        if (sgf->moves[i].x == PASSED || old_pass) game_add_move(reader->game, PASS, origin);
        else
            game_add_stone(reader->game, sgf->moves[i].x, sgf->moves[i].y, sgf->moves[i].written,
                           origin);
    }
    return !reader->problem->kind;
}

static void parse(Sgf *sgf, Span text, int line, const RecordReader *reader, bool double_bytes) {
    memset(sgf, 0, offsetof(Sgf, moves));
    sgf->rest = text;
    sgf->line = line;
    sgf->double_bytes = double_bytes;
    sgf->first_player = NOBODY;
    sgf->reader = *reader;
    sgf->reader.problem = &sgf->problem;
    read_tree(sgf);
}

static bool is_utf8(Span text) {
    for (size_t length; (length = text_character_length(text));) text = span_from(text, length);
    return !text.length;
}

static bool read_sgf(Span text, int line, RecordReader *reader) {
    Sgf readings[2], *sgf = &readings[0], *other = &readings[1];
    parse(sgf, text, line, reader, false);
    /* In a two-byte encoding, half a character may look like \ or ]. CA is often missing or stale,
     * but the wrong reading gives itself away: it fails, or swallows properties into a comment. */
    if (!is_utf8(text)) {
        parse(other, text, line, reader, true);
        if (!other->problem.kind && (sgf->problem.kind || other->properties > sgf->properties))
            sgf = other;
    }
    sgf->reader.problem = reader->problem;
    *reader = sgf->reader;
    if (sgf->problem.kind) *reader->problem = sgf->problem;
    return !sgf->problem.kind && build_game(sgf, reader);
}

static const char *recognise(Span line, Span rest) {
    for (size_t i = 0; i < line.length; i++)
        if (begins_tree(span_from(rest, i))) return rest.data + i;
    return NULL;
}

const Format sgf_format = {recognise, read_sgf};
