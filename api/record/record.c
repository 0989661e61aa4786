#include "api/record/record.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/names.h"
#include "api/text.h"

#define FIELD "/record"

Origin record_origin(const RecordReader *reader, int line) {
    return (Origin){FIELD, line, reader->problem};
}

bool record_fail(RecordReader *reader, int line, const char *format, ...) {
    char message[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return problem_set(reader->problem, PROBLEM_UNREADABLE_RECORD, FIELD, "%s%s.",
                       line_prefix(line).text, message);
}

bool record_refuse_second_game(RecordReader *reader, int line) {
    return problem_set(
        reader->problem, PROBLEM_CONTRADICTION, FIELD,
        "%sA second game begins here; the file has several games, so send one at a time.",
        line_prefix(line).text);
}

bool record_set_size(RecordReader *reader, int width, int height, int line) {
    if (width != height || width < MIN_SIZE || width > MAX_SIZE)
        return problem_set(reader->problem, PROBLEM_OUT_OF_RANGE, FIELD,
                           "%sThe board is %s%dx%d; it must be square, from %dx%d to %dx%d.",
                           line_prefix(line).text, width == height ? "" : "rectangular, ", width,
                           height, MIN_SIZE, MIN_SIZE, MAX_SIZE, MAX_SIZE);
    reader->game->start.size = width;
    reader->states_size = true;
    return true;
}

int record_rule_named(Span name) {
    static const char *const codes[RULE_COUNT + 1] = {"0", "1", "4", "9", "8"};
    static const char *const aliases[RULE_COUNT + 1] = {"free", "exact", "rif"};
    name = text_trim(name);
    /* Backwards, since "caro6" also starts with "caro". */
    for (int rule = RULE_COUNT - 1; rule >= 0; rule--)
        if (text_starts_with(name, rule_names[rule])) return rule;
    return max_int(name_index(codes, name), name_index(aliases, name));
}

static bool is_binary(Span text) {
    for (size_t i = 0; i < text.length; i++)
        if ((uint8_t)text.data[i] < '\a') return true;
    return text_starts_with(text, "\xffRenLib") || text_starts_with(text, "\x1f\x8b");
}

bool record_read(Span text, RecordReader *reader) {
    reader->rule = NO_RULE;
    while (text.length && !text.data[text.length - 1]) text.length--;
    if (is_binary(text))
        return record_fail(reader, 0,
                           "This is a binary file, or UTF-16 without a byte-order mark; save the "
                           "game as SGF, .psq or move text");
    int number = 1;
    for (Span rest = text; rest.length; number++) {
        Span start = rest, line = text_take_line(&rest);
        if (record_is_psq_header(line)) return record_read_psq(start, number, reader);
        for (size_t i = 0; i < line.length; i++)
            if (record_begins_sgf(span_from(start, i)))
                return record_read_sgf(span_from(start, i), number, reader);
    }
    return record_read_move_text(text, reader);
}
