#include "api/formats/reader.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/names.h"
#include "api/text/text.h"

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
