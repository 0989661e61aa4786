#include "api/formats/move_tokens.h"

#include "api/formats/move_words.h"
#include "api/names.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

#define ELLIPSIS "\u2026"

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static bool take_number(Span *rest, MoveToken *token) {
    Span after = *rest;
    int number = text_take_digits(&after);
    bool has_stop = is_one_of(span_at(after, 0), ".)");
    if (number < 0 || text_starts_with(*rest, "0.5-")) return false;
    if (!has_stop && !text_starts_with(after, ELLIPSIS)) return false;
    after = span_from(after, has_stop);
    Span dots = text_skip_spaces(after), end = dots;
    while (span_at(end, 0) == '.') end = span_from(end, 1);
    if (text_starts_with(end, ELLIPSIS)) end = span_from(end, strlen(ELLIPSIS));
    bool is_reply = end.length < dots.length;
    if (is_reply) after = end;
    *token = (MoveToken){TOKEN_NUMBER, {rest->data, rest->length - after.length}, number, is_reply};
    *rest = after;
    return true;
}

static MoveToken word_token(Span text) {
    Span word = {text.data, 1};
    while (word.length < text.length && !is_one_of(text.data[word.length], ",;{()!?$") &&
           !text_space_length(span_from(text, word.length)))
        word.length++;
    int names = move_word_names(word);
    TokenKind kind = names                       ? TOKEN_MOVES
                     : move_word_is_result(word) ? TOKEN_RESULT
                     : move_word_is_filler(word) ? TOKEN_SWAP
                                                 : TOKEN_OTHER;
    return (MoveToken){kind, word, .number = names};
}

MoveToken move_token_take(Span *rest) {
    Span text = *rest = move_text_skip_separators(*rest);
    MoveToken token = {TOKEN_END, .text = {text.data, text.length > 0}};
    if (!text.length || take_number(rest, &token)) return token;
    char first = text.data[0];
    if (is_one_of(first, "{()")) {
        token.kind = first == '{' ? TOKEN_COMMENT : first == '(' ? TOKEN_OPEN : TOKEN_CLOSE;
    } else if (move_word_is_remark(text)) {
        token.kind = TOKEN_REMARK;
        token.text.length += first == '/';
    } else if (is_one_of(first, "!?") || (first == '$' && is_digit(span_at(text, 1)))) {
        token.kind = TOKEN_MARK;
        while (is_one_of(span_at(text, token.text.length), first == '$' ? "0123456789" : "!?"))
            token.text.length++;
    } else {
        token = word_token(text);
    }
    *rest = span_from(text, token.text.length);
    return token;
}

bool move_token_take_move(Span *text, int size, int *x, int *y) {
    if (span_at(*text, 0) == '_') *text = span_from(*text, 1);
    if (!text_starts_with(*text, "pass")) return move_text_take_name(text, size, x, y);
    *text = span_from(*text, strlen("pass"));
    *x = PASS_COLUMN;
    return true;
}

bool move_token_is_plain(MoveToken token) {
    if (token.kind != TOKEN_MOVES) return false;
    for (int x = 0, y = 0; move_token_take_move(&token.text, MAX_SIZE, &x, &y);) continue;
    return !token.text.length;
}

bool move_token_restarts(MoveToken token) {
    return token.kind == TOKEN_NUMBER && token.number == 1 && !token.is_reply;
}

bool move_tokens_begin_variation(Span rest) {
    for (bool has_moves = false;;) {
        MoveToken token = move_token_take(&rest);
        switch (token.kind) {
        case TOKEN_MOVES:
            if (!move_token_is_plain(token)) return false;
            has_moves = true;
            break;
        case TOKEN_NUMBER:
            /* In "(12)" the bracket is not the number's. */
            if (!has_moves && token.text.data[token.text.length - 1] == ')') {
                Span after = rest;
                if (move_token_take(&after).kind != TOKEN_MOVES) return false;
            }
            break;
        case TOKEN_SWAP:
        case TOKEN_RESULT:
        case TOKEN_MARK: break;
        case TOKEN_OTHER: return false;
        case TOKEN_CLOSE: return has_moves;
        default: return true;
        }
    }
}

static bool names_winner(Span word) {
    static const char *const winners[] = {"black", "white", "draw", "unknown", NULL};
    bool is_sgf_result = is_one_of(span_at(word, 0), "BWbw") && span_at(word, 1) == '+';
    return is_sgf_result || move_word_is_result(word) || name_index(winners, word) >= 0;
}

bool move_tokens_take_winner(Span *line, Span *winner) {
    Span rest = *line, word = move_token_take(&rest).text;
    if (!names_winner(word)) return false;
    Span after = rest;
    MoveToken next = move_token_take(&after);
    if (next.kind != TOKEN_MOVES && !move_token_restarts(next)) return false;
    *winner = word;
    *line = move_text_skip_separators(rest);
    return true;
}

bool move_tokens_take_tag(Span *rest, Span *name, Span *value) {
    if (span_at(*rest, 0) != '[' || !is_letter(span_at(*rest, 1))) return false;
    Span after = span_from(*rest, 1);
    *name = text_take_word(&after);
    if (span_at(after, 0) != '"') return false;
    for (size_t end = 1; end < after.length; end++) {
        if (after.data[end] != '"' ||
            span_at(text_skip_spaces(span_from(after, end + 1)), 0) != ']')
            continue;
        *value = (Span){after.data + 1, end - 1};
        *rest = text_skip_spaces(span_from(text_skip_spaces(span_from(after, end + 1)), 1));
        return true;
    }
    return false;
}

bool move_tokens_begin_with_tag(Span line) {
    Span name, value;
    return move_tokens_take_tag(&line, &name, &value);
}
