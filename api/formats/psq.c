/* Piskvork's .psq: a header with the size, a line of x,y,ms for each stone, and a trailer. */
#include <stdio.h>

#include "api/formats/reader.h"
#include "api/text/text.h"

/* Steps to just past "20x20". */
static bool take_size(Span *line, int *width, int *height) {
    Span rest = text_skip_spaces(*line);
    if (!text_starts_with(rest, "piskvork")) return false;
    while (is_letter(span_at(rest, 0))) rest = span_from(rest, 1);
    rest = text_skip_spaces(rest);
    *width = text_take_digits(&rest);
    rest = text_skip_spaces(rest);
    if (*width < 0 || to_lower(span_at(rest, 0)) != 'x') return false;
    *line = text_skip_spaces(span_from(rest, 1));
    return (*height = text_take_digits(line)) >= 0;
}

static bool is_header(Span line) {
    int width = 0, height = 0;
    return take_size(&line, &width, &height);
}

static int count_commas(Span text) {
    int count = 0;
    for (size_t i = 0; i < text.length; i++) count += text.data[i] == ',';
    return count;
}

static bool take_comma(Span *rest) {
    *rest = text_skip_spaces(*rest);
    if (span_at(*rest, 0) != ',') return false;
    *rest = text_skip_spaces(span_from(*rest, 1));
    return true;
}

static bool read_stone(Span line, int *x, int *y) {
    double time = 0;
    if ((*x = text_take_digits(&line)) < 0 || !take_comma(&line) ||
        (*y = text_take_digits(&line)) < 0)
        return false;
    return !line.length || (take_comma(&line) && (!line.length || text_to_number(line, &time)));
}

/* Gomocup's files end with their tournament, as in "2,Caro", which is all that tells the rule. */
static void read_tournament(Span line, RecordReader *reader) {
    if (text_take_digits(&line) < 0 || !take_comma(&line) || !is_letter(span_at(line, 0))) return;
    reader->rule = record_rule_named(line);
    reader->rule_is_inferred = true;
}

static bool read_psq(Span text, int line, RecordReader *reader) {
    Span header = text_take_line(&text);
    int width = 0, height = 0, trailer_line = 0;
    if (!take_size(&header, &width, &height))
        return record_fail(reader, line, "A .psq file begins like \"Piskvorky 20x20, 11:11, 0\"");
    if (!record_set_size(reader, width, height, line)) return false;
    if (count_commas(header) > 2 && !text_trim(text).length)
        return record_fail(reader, line,
                           "The file's line ends are missing; send it with curl --data-binary, as "
                           "curl -d strips them");
    while (text.length) {
        Span row = text_trim(text_take_line(&text));
        int x = 0, y = 0;
        line++;
        if (!row.length) continue;
        if (is_header(row)) return record_refuse_second_game(reader, line);
        if (!read_stone(row, &x, &y)) {
            if (!trailer_line) trailer_line = line;
            read_tournament(row, reader);
        } else if (trailer_line) {
            snprintf(
                reader->warning, sizeof reader->warning,
                "Line %d is not a move, so the game ends there, though line %d looks like one.",
                trailer_line, line);
        } else if (!game_add_stone(reader->game, x - 1, y - 1, row, record_origin(reader, line))) {
            return false;
        }
    }
    return true;
}

static const char *recognise(Span line, Span rest) { return is_header(line) ? rest.data : NULL; }

const Format psq_format = {recognise, read_psq};
