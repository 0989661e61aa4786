#include "api/formats/move_heading.h"

#include <stdio.h>

#include "api/names.h"
#include "api/text/text.h"

/* Outside these, numbers in prose are something else, as in "3x3 fouls" or "2x15 minutes". */
enum { LEAST_SIZE_IN_PROSE = 9, MOST_SIZE_IN_PROSE = 50 };

static const char *const size_keys[] = {"size", "boardsize", "sz", "dimension", "dimensions", NULL};
static const char *const width_keys[] = {"cols", "columns", "width", "boardwidth", NULL};
static const char *const height_keys[] = {"rows", "height", "boardheight", NULL};
static const char *const rule_keys[] = {"rule", "rules", "ruleset", NULL};

static bool is_among(const char *const *words, Span word) { return name_index(words, word) >= 0; }

static void state_size(Statement *statement, int width, int height, int line, bool is_in_prose) {
    if (statement->size_line && is_in_prose && !statement->is_in_prose) return;
    if (statement->is_in_prose) statement->width = statement->height = 0;
    if ((width && statement->width && width != statement->width) ||
        (height && statement->height && height != statement->height))
        statement->clash_line = statement->size_line;
    if (width) statement->width = width;
    if (height) statement->height = height;
    statement->size_line = line;
    statement->is_in_prose = is_in_prose;
}

static void state_rule(Statement *statement, Span name) {
    snprintf(statement->rule, sizeof statement->rule, "%s", text_excerpt(name).text);
}

/* Takes "15" or "15 x 15". The height is -1 if there is one number. */
static void take_dimensions(Span *rest, int *width, int *height) {
    static const char *const signs[] = {"x", "*", "by", "\u00d7", "\u0445", "\u0425", "\xd7", NULL};
    *width = text_take_digits(rest);
    *height = -1;
    Span after = text_skip_spaces(*rest);
    for (const char *const *sign = signs; *sign; sign++) {
        if (!text_starts_with(after, *sign)) continue;
        Span second = text_skip_spaces(span_from(after, strlen(*sign)));
        if ((*height = text_take_digits(&second)) >= 0) *rest = second;
        return;
    }
}

static Span take_letters(Span *rest) {
    Span word = {rest->data, 0};
    while (is_letter(span_at(*rest, word.length))) word.length++;
    *rest = span_from(*rest, word.length);
    return word;
}

/* Goes from a key to its value; true if a : or an = is between them. */
static bool skip_to_value(Span *rest) {
    bool is_assigned = false;
    for (char c; (c = span_at(*rest = text_skip_spaces(*rest), 0)) && strchr(":=,;\"'[", c);) {
        is_assigned |= c == ':' || c == '=';
        *rest = span_from(*rest, 1);
    }
    return is_assigned;
}

static bool take_rule(Span *rest, Statement *found) {
    Span after = *rest;
    bool is_assigned = skip_to_value(&after);
    Span name = {after.data, 0};
    while (name.length < sizeof found->rule && !strchr(",;|\"')]", span_at(after, name.length)))
        name.length++;
    Span words = name, first = text_take_word(&words);
    bool is_known = is_letter(span_at(first, 0)) && record_rule_named(first) != NO_RULE;
    if (!name.length || (!is_known && !is_assigned)) return false;
    if (is_known) name = first;
    state_rule(found, text_trim(name));
    *rest = span_from(after, name.length);
    return true;
}

static bool is_likely_size(int size, int least) {
    return !size || (size >= least && size <= MOST_SIZE_IN_PROSE);
}

/* Takes the number that follows `key`, which may be empty. False if it is no size. */
static bool take_size(Span *rest, Span key, bool is_assigned, Statement *found, int line) {
    int width = 0, height = 0;
    take_dimensions(rest, &width, &height);
    /* "Board 3" is a table in a team match. */
    bool is_board = text_is(key, "board") && is_assigned && width >= DEFAULT_SIZE;
    /* A size of 0 is still to be refused. */
    if (!width) width = -1;
    bool is_named = is_among(size_keys, key) || text_is(key, "board");
    bool is_likely = is_likely_size(width, LEAST_SIZE_IN_PROSE);
    if (height >= 0 && found->size_line && !is_named && !is_likely) return false;
    if (height >= 0) state_size(found, width, height ? height : -1, line, !is_named);
    else if (is_among(width_keys, key)) state_size(found, width, 0, line, false);
    else if (is_among(height_keys, key)) state_size(found, 0, width, line, false);
    else if (is_among(size_keys, key) || is_board) state_size(found, width, width, line, false);
    else return false;
    return true;
}

/* Returns whether the text has no other words. */
static bool find_statement(Span text, int line, Statement *found) {
    static const char *const fillers[] = {"board", "grid", "field",  "game", "gomoku", "the", "is",
                                          "of",    "info", "played", "on",   "a",      NULL};
    bool is_alone = true, is_assigned = false, size_is_assigned = false;
    Span key = {text.data, 0}, bare_rule = {0};
    while (text.length) {
        if (is_digit(text.data[0])) {
            bool is_size = take_size(&text, key, is_assigned, found, line);
            is_alone &= is_size;
            size_is_assigned |= is_size && is_assigned && !text_is(key, "board");
            key.length = 0;
            is_assigned = false;
        } else if (is_letter(text.data[0])) {
            Span word = take_letters(&text);
            if (!text_is(word, "is") && !text_is(word, "of")) key = word;
            if (is_among(rule_names, word)) bare_rule = word;
            if (is_among(rule_keys, word)) is_alone &= take_rule(&text, found);
            else
                is_alone &= is_among(size_keys, word) || is_among(width_keys, word) ||
                            is_among(height_keys, word) || is_among(fillers, word) ||
                            is_among(rule_names, word);
            is_assigned = skip_to_value(&text);
        } else {
            text = span_from(text, 1);
        }
    }
    int least = size_is_assigned ? MIN_SIZE : LEAST_SIZE_IN_PROSE;
    found->is_in_prose = !is_alone && !size_is_assigned;
    if (!is_alone && !(is_likely_size(found->width, least) && is_likely_size(found->height, least)))
        found->size_line = 0;
    if (is_alone && found->size_line && bare_rule.length && !found->rule[0])
        state_rule(found, bare_rule);
    return is_alone && (found->size_line || found->rule[0]);
}

bool heading_is_statement(Span text) { return find_statement(text, 1, &(Statement){0}); }

void heading_read_line(Heading *heading, Span text, int line) {
    Statement found = {0}, *lines = &heading->lines;
    if (find_statement(text, line, &found) && !heading->unused_line) heading->unused_line = line;
    if (found.rule[0]) {
        state_rule(lines, span_of(found.rule));
        if (heading->is_used) heading->tags.rule[0] = 0;
    }
    if (!found.size_line) return;
    if (heading->is_used) heading->tags.size_line = 0;
    /* A size that an earlier game has had is replaced, not contradicted. */
    if (lines->size_line <= heading->used_line)
        lines->width = lines->height = lines->size_line = lines->clash_line = 0;
    state_size(lines, found.width, found.height, line, found.is_in_prose);
    if (found.clash_line) lines->clash_line = line;
}

void heading_read_fact(RecordReader *reader, Span text) {
    int fact = name_index(fact_names, take_letters(&text));
    text = text_skip_spaces(text);
    if (fact >= 0 && (span_at(text, 0) == ':' || span_at(text, 0) == '='))
        record_set_fact(reader, (Fact)fact, span_from(text, 1));
}

static void add_to_game_comment(RecordReader *reader, Span name, Span value) {
    Buffer text = {0};
    buffer_append(&text, name.data, name.length);
    buffer_append_text(&text, ": ");
    buffer_append(&text, value.data, value.length);
    record_add_text(reader, TREE_ROOT, "GC", buffer_span(&text));
    buffer_free(&text);
}

static const char *const seat_properties[SEAT_FACTS + 1] = {"BR", "WR", "BT", "WT"};

/* Under SGF's name for it, if there is one and it is still free. */
static void keep_tag(Heading *heading, RecordReader *reader, Span name, Span value) {
    static const char *const properties[][2] = {
        {"blackrank", "BR"}, {"blackelo", "BR"},    {"blackrating", "BR"}, {"blackteam", "BT"},
        {"whiterank", "WR"}, {"whiteelo", "WR"},    {"whiterating", "WR"}, {"whiteteam", "WT"},
        {"round", "RO"},     {"site", "PC"},        {"place", "PC"},       {"annotator", "AN"},
        {"source", "SO"},    {"opening", "ON"},     {"copyright", "CP"},   {"title", "GN"},
        {"gamename", "GN"},  {"timecontrol", "TM"},
    };
    enum { COUNT = sizeof properties / sizeof *properties };
    int index = 0;
    while (index < COUNT && !text_is(name, properties[index][0])) index++;
    const char *property = index < COUNT ? properties[index][1] : "";
    int seat = name_index(seat_properties, span_of(property));
    /* TM is a number of seconds, and OT is free text. */
    Span rest = value;
    if (text_is(name, "timecontrol") && (text_take_digits(&rest) < 0 || rest.length))
        property = "OT";
    /* Synonyms stand together, and share the bit of the first. */
    while (index && index < COUNT && strcmp(properties[index - 1][1], properties[index][1]) == 0)
        index--;
    if (index == COUNT || heading->kept_tags >> index & 1) add_to_game_comment(reader, name, value);
    else if (seat >= 0) buffer_append(&heading->seat_facts[seat], value.data, value.length);
    else record_add_text(reader, TREE_ROOT, property, value);
    heading->kept_tags |= 1U << index;
}

static bool read_size_tag(Heading *heading, RecordReader *reader, Span name, Span value, int line) {
    Statement *tags = &heading->tags;
    Span rest = value;
    int width = 0, height = 0;
    take_dimensions(&rest, &width, &height);
    if (text_is(name, "gametype") && width >= 0 && span_at(rest, 0) == ',') {
        rest = text_skip_spaces(span_from(rest, 1));
        int size = text_take_digits(&rest);
        if (size >= 0) state_size(tags, size ? size : -1, size, line, false);
        return heading->is_from_playok = true;
    }
    bool is_size = is_among(size_keys, name);
    if (is_size && height < 0) {
        /* Words may follow the size, as in "15 lines". */
        Span size = value;
        while (size.length && !is_digit(size.data[size.length - 1])) size.length--;
        if (record_read_size(reader, size.length ? size : value, line))
            state_size(tags, width, width, line, false);
        return true;
    }
    bool is_side = is_among(width_keys, name) || is_among(height_keys, name);
    return width >= 0 && (is_size || is_side || text_is(name, "board")) &&
           take_size(&value, name, false, tags, line);
}

static void read_tag(Heading *heading, RecordReader *reader, Span name, Span value, int line) {
    if (!heading->has_tags) heading->tags = (Statement){0};
    heading->has_tags = true;
    heading->is_used = false;
    value = text_trim(value);
    if (read_size_tag(heading, reader, name, value, line)) return;
    if (!value.length || text_is(value, "?") || text_is(value, "*") || text_is(value, "-")) return;
    int fact = name_index(fact_names, name);
    bool is_rule = is_among(rule_keys, name);
    if (is_rule) state_rule(&heading->tags, value);
    if (fact >= 0) record_set_fact(reader, (Fact)fact, value);
    else if (!is_rule || !text_is(value, heading->tags.rule))
        keep_tag(heading, reader, name, value);
}

void heading_read_tag(Heading *heading, RecordReader *reader, Span name, Span value, int line) {
    Buffer text = {0};
    /* PGN escapes a quote and a backslash. */
    for (; value.length; value = span_from(value, 1)) {
        if (text_starts_with(value, "\\\"") || text_starts_with(value, "\\\\"))
            value = span_from(value, 1);
        buffer_append(&text, value.data, 1);
    }
    read_tag(heading, reader, name, buffer_span(&text), line);
    buffer_free(&text);
}

static void apply_size(const Statement *stated, RecordReader *reader) {
    int width = stated->width ? stated->width : stated->height;
    int height = stated->height ? stated->height : width;
    if (stated->clash_line && !stated->is_in_prose)
        record_fail(reader, stated->size_line,
                    "This size is not the one stated on line %d; remove one of them",
                    stated->clash_line);
    if (record_set_size(reader, max_int(width, 0), max_int(height, 0), stated->size_line) &&
        stated->is_in_prose && width != reader->terms.size)
        warnings_add(&reader->record->warnings,
                     "The board was taken to be %dx%d from the words on line %d.", width, width,
                     stated->size_line);
}

void heading_apply(Heading *heading, RecordReader *reader, int line) {
    const Statement *tags = &heading->tags, *lines = &heading->lines;
    Statement stated = tags->size_line ? *tags : *lines;
    if (tags->size_line && lines->size_line > heading->used_line)
        state_size(&stated, lines->width, lines->height, lines->size_line, lines->is_in_prose);
    if (stated.size_line) apply_size(&stated, reader);
    Span rule = span_of(tags->rule[0] ? tags->rule : lines->rule);
    if (rule.length) record_read_rule(reader, rule);
    if (!tags->rule[0] && is_digit(span_at(rule, 0)))
        reader->record->rule_hint = "a number that was taken for a Gomocup code";
    heading->unused_line = 0;
    heading->used_line = line;
    heading->is_used = true;
}

/* PlayOK's tags name the seats, and its marks keep the two columns of moves with their seats. */
static void give_seats_their_colours(RecordReader *reader) {
    Record *record = reader->record;
    Span first = record_fact(reader, FACT_BLACK), result = record_fact(reader, FACT_RESULT);
    record_set_fact(reader, FACT_BLACK, record_fact(reader, FACT_WHITE));
    record_set_fact(reader, FACT_WHITE, first);
    if (text_is(result, "1-0") || text_is(result, "0-1"))
        record_set_fact(reader, FACT_RESULT, span_of(text_is(result, "1-0") ? "0-1" : "1-0"));
    warnings_add(&record->warnings,
                 "The players swapped colours, so the names and the result were turned to match.");
}

void heading_end_game(Heading *heading, RecordReader *reader, bool seats_are_swapped) {
    seats_are_swapped &= heading->is_from_playok;
    if (seats_are_swapped) give_seats_their_colours(reader);
    for (int seat = 0; seat < SEAT_FACTS; seat++) {
        Buffer *fact = &heading->seat_facts[seat];
        if (fact->length)
            record_add_text(reader, TREE_ROOT, seat_properties[seat ^ seats_are_swapped],
                            buffer_span(fact));
        buffer_free(fact);
    }
    heading->has_tags = heading->is_from_playok = false;
    heading->kept_tags = 0;
}
