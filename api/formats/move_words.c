#include "api/formats/move_words.h"

#include "api/names.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

bool move_word_is_result(Span word) {
    static const char *const results[] = {"1-0",           "0-1", "1/2-1/2", "0.5-0.5",
                                          "\u00bd-\u00bd", "0-0", "*",       NULL};
    return name_index(results, word) >= 0;
}

bool move_word_is_filler(Span word) {
    move_text_take_number(&word);
    return !word.length ||
           name_index((const char *const[]){"white", "black", "--", NULL}, word) >= 0;
}

bool move_word_is_remark(Span word) {
    return span_at(word, 0) == '#' || text_starts_with(word, "//");
}

Span move_word_take(Span *rest) {
    Span word = *rest = move_text_skip_separators(*rest);
    for (word.length = 0; word.length < rest->length; word.length++) {
        char c = word.data[word.length];
        if (c == ',' || c == ';' || (c == '{' && word.length) ||
            text_space_length(span_from(*rest, word.length)))
            break;
    }
    *rest = move_text_skip_separators(span_from(*rest, word.length));
    return word;
}

int move_word_names(Span word) {
    int count = 0, x = 0, y = 0;
    for (move_text_take_number(&word);; count++) {
        Span next = span_from(word, count && span_at(word, 0) == '_');
        if (text_starts_with(next, "pass") && (count || !is_letter(span_at(next, 4))))
            next = span_from(next, 4);
        else if (!move_text_take_name(&next, MAX_SIZE, &x, &y)) break;
        word = next;
    }
    return count > 1 || !is_letter(span_at(word, 0)) ? count : 0;
}

int move_words_in_line(Span line) {
    int names = 0;
    for (Span word; (word = move_word_take(&line)).length;) {
        if (word.data[0] == '{' || (names && word.data[0] == '(') || move_word_is_remark(word))
            break;
        if (!move_word_names(word) && !move_word_is_filler(word) && !move_word_is_result(word))
            return 0;
        names += move_word_names(word);
    }
    return names;
}

bool move_words_resemble(Span line) {
    bool has_letter = false, has_digit = false;
    for (size_t i = 0; i < line.length; i++) {
        has_letter |= is_letter(line.data[i]);
        has_digit |= is_digit(line.data[i]);
    }
    if (line.length <= 4 && has_letter && has_digit) return true;
    for (int run = 0; line.length;) {
        Span word = move_word_take(&line);
        if (move_word_is_filler(word)) continue;
        run = move_word_names(word) ? run + move_word_names(word) : 0;
        if (run > 1) return true;
    }
    return false;
}
