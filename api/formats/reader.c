#include "api/formats/reader.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/names.h"
#include "api/text/text.h"

#define FIELD "/record"

int record_line(const RecordReader *reader) { return stream_line_number(&reader->stream); }

Origin record_origin(RecordReader *reader, int line) {
    return (Origin){FIELD, line, &reader->record->problem};
}

bool record_fail(RecordReader *reader, int line, const char *format, ...) {
    if (reader->record->problem.kind) return false;
    char message[360];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return problem_set(&reader->record->problem, PROBLEM_UNREADABLE_RECORD, FIELD, "%s%s.",
                       line_prefix(line).text, message);
}

bool record_refuse_length(RecordReader *reader, const char *what, int most_bytes) {
    return problem_set(&reader->record->problem, PROBLEM_TOO_LARGE, FIELD,
                       "%s%s may be at most %d MiB.", line_prefix(record_line(reader)).text, what,
                       most_bytes >> 20);
}

bool record_refuse_charset(RecordReader *reader, Charset charset) {
    return record_fail(reader, 0,
                       charset_is_known(charset)
                           ? "The file says that it is in \"%s\", but is not; correct that"
                           : "\"%s\" is not a known charset; iconv -l lists those that are",
                       charset.text);
}

Span record_peek_line(RecordReader *reader) {
    Span line = stream_line(&reader->stream, MAX_FILE_BYTES);
    if (line.length > MAX_FILE_BYTES) record_refuse_length(reader, "A line", MAX_FILE_BYTES);
    /* Some programs pad a file with NULs. */
    while (line.length && !line.data[line.length - 1]) line.length--;
    return text_trim(line);
}

bool record_set_size(RecordReader *reader, int width, int height, int line) {
    Record *record = reader->record;
    if (width != height || width < MIN_SIZE || width > MAX_SIZE)
        return problem_set(&record->problem, PROBLEM_OUT_OF_RANGE, FIELD,
                           "%sThe board is %s%dx%d; it must be square, from %dx%d to %dx%d.",
                           line_prefix(line).text, width == height ? "" : "rectangular, ", width,
                           height, MIN_SIZE, MIN_SIZE, MAX_SIZE, MAX_SIZE);
    record->game.start.size = width;
    record->states_size = true;
    return true;
}

bool record_read_size(RecordReader *reader, Span text, int line) {
    Span rest = text_trim(text);
    int width = text_take_digits(&rest), height = width;
    rest = text_skip_spaces(rest);
    if (span_at(rest, 0) == ':' || to_lower(span_at(rest, 0)) == 'x') {
        rest = text_skip_spaces(span_from(rest, 1));
        height = text_take_digits(&rest);
    }
    if (width < 0 || height < 0 || (rest.length && !text_is(rest, ".0")))
        return record_fail(reader, line, "\"%s\" is not a size", text_excerpt(text).text);
    return record_set_size(reader, width, height, line);
}

static bool starts_with_any(Span text, const char *const *words) {
    while (*words && !text_starts_with(text, *words)) words++;
    return *words != NULL;
}

enum { LONGEST_OPENING_NAME = 32 };
static const char *const mere_openings[] = {"swap", "pro", "long", "?", NULL};

int record_rule_named(Span name) {
    static const char *const codes[RULE_COUNT + 1] = {"0", "1", "4", "9", "8"};
    static const char *const aliases[] = {"free", "exact", NULL};
    static const char *const renju_openings[] = {
        "rif",       "soosyrv",   "soosorv",    "soos\u00f5rv", "soos\u00d5rv",
        "taraguchi", "yamaguchi", "tarannikov", "sakata",       NULL};
    name = text_trim(name);
    /* Backwards, since "caro6" also starts with "caro". */
    for (int rule = RULE_COUNT - 1; rule >= 0; rule--)
        if (text_starts_with(name, rule_names[rule])) return rule;
    /* The rule may follow its opening, as in "Swap2, renju". */
    for (size_t at = 1; at < name.length && at < LONGEST_OPENING_NAME; at++) {
        Span word = span_from(name, at);
        if (is_letter(name.data[at - 1]) || !starts_with_any(name, mere_openings)) continue;
        for (int rule = RULE_COUNT - 1; rule >= 0; rule--)
            if (text_starts_with(word, rule_names[rule])) return rule;
    }
    if (starts_with_any(name, renju_openings)) return RULE_RENJU;
    return max_int(name_index(codes, name), name_index(aliases, name));
}

void record_read_rule_name(RecordReader *reader, Span name) {
    Record *record = reader->record;
    name = text_trim(name);
    record->rule = record_rule_named(name);
    bool is_foreign = record->rule == NO_RULE && !starts_with_any(name, mere_openings);
    snprintf(record->foreign_rule, sizeof record->foreign_rule, "%s",
             is_foreign ? text_excerpt(name).text : "");
}

void record_read_rule(RecordReader *reader, Span name) {
    record_read_rule_name(reader, name);
    tree_remove_property(&reader->record->tree, TREE_ROOT, "RU");
    name = text_trim(name);
    bool is_a_code = reader->record->rule != NO_RULE && is_digit(span_at(name, 0));
    if (!is_a_code && name_index(rule_names, name) < 0 && !text_is(name, "?"))
        record_add_text(reader, TREE_ROOT, "RU", name);
}
