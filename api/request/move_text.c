#include "api/request/move_text.h"

#include "api/text/text.h"

bool move_text_take_name(Span *rest, int size, int *x, int *y) {
    if (!is_letter(span_at(*rest, 0)) || !is_digit(span_at(*rest, 1))) return false;
    *x = to_lower(rest->data[0]) - 'a';
    *rest = span_from(*rest, 1);
    *y = size - text_take_digits(rest);
    return true;
}

Span move_text_skip_separators(Span text) {
    for (text = text_skip_spaces(text); span_at(text, 0) == ',' || span_at(text, 0) == ';';)
        text = text_skip_spaces(span_from(text, 1));
    return text;
}

bool move_text_take_number(Span *rest) {
    Span after = *rest;
    if (text_take_digits(&after) < 0 || (span_at(after, 0) != '.' && span_at(after, 0) != ')'))
        return false;
    do after = span_from(after, 1);
    while (span_at(after, 0) == '.');
    *rest = after;
    return true;
}

/* "i1" and "2." on the next line would otherwise read as i12. */
static bool runs_into_number(Span after_name) {
    char next = span_at(after_name, 0);
    return next == '.' || next == ')' ||
           ((next == '-' || next == '/') && is_digit(span_at(after_name, 1)));
}

bool move_text_read(Span text, Game *game, Origin origin) {
    while ((text = move_text_skip_separators(text)).length) {
        if (game->move_count && text.data[0] == '_') text = span_from(text, 1);
        if (!text.length) break;
        Span start = text;
        int x = 0, y = 0;
        if (!is_digit(span_at(text, 1)) && text_starts_with(text, "pass")) {
            text = span_from(text, 4);
            if (!game_add_move(game, PASS, origin)) return false;
        } else if (move_text_take_name(&text, game->start.size, &x, &y)) {
            Span written = {start.data, start.length - text.length};
            if (runs_into_number(text))
                return problem_set(
                    origin.problem, PROBLEM_UNREADABLE_VALUE, origin.field,
                    "%sMove %d (\"%s\") runs into a move number or a result; separate them, and "
                    "send files with curl --data-binary, as curl -d strips line ends.",
                    line_prefix(origin.line).text, game->move_count + 1,
                    text_excerpt(text_take_word(&start)).text);
            if (!game_add_stone(game, x, y, written, origin)) return false;
        } else if (!move_text_take_number(&text)) {
            return problem_set(origin.problem, PROBLEM_UNREADABLE_VALUE, origin.field,
                               "%sMove %d (\"%s\") cannot be read; write a column letter and a row "
                               "number, such as h8.",
                               line_prefix(origin.line).text, game->move_count + 1,
                               text_excerpt(text_take_word(&text)).text);
        }
    }
    return true;
}
