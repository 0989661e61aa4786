/* A file of move text, as people and PlayOK write it: moves, with tags, comments, a result, and
 * prose above or below. A line that could be either moves or prose is refused. */
#include "api/formats/move_text.h"
#include "api/formats/reader.h"
#include "api/names.h"
#include "api/text/text.h"

typedef struct {
    RecordReader *reader;
    int line;
    int comment_line; /* where an open { stands, or 0 */
    int prose_line;   /* the first line of prose after the moves, or 0 */
    bool has_result, has_tags;
} TextFile;

static bool is_one_of(const char *const *words, Span word) { return name_index(words, word) >= 0; }

static bool is_result(Span word) {
    return is_one_of((const char *const[]){"1-0", "0-1", "1/2-1/2", "0.5-0.5", "\xc2\xbd-\xc2\xbd",
                                           "0-0", "*", NULL},
                     word);
}

static bool is_filler(Span word) {
    move_text_take_number(&word);
    return !word.length || is_one_of((const char *const[]){"white", "black", "--", NULL}, word);
}

static Span take_token(Span *rest) {
    Span token = *rest = move_text_skip_separators(*rest);
    for (token.length = 0; token.length < rest->length; token.length++) {
        char c = token.data[token.length];
        if (c == ',' || c == ';' || (c == '{' && token.length) ||
            text_space_length(span_from(*rest, token.length)))
            break;
    }
    *rest = move_text_skip_separators(span_from(*rest, token.length));
    return token;
}

/* How many names the token consists of; 0 if it is more than names. */
static int count_names(Span token) {
    int count = 0, x = 0, y = 0;
    for (move_text_take_number(&token);; count++) {
        if (text_starts_with(token, "pass") && (count || !is_letter(span_at(token, 4))))
            token = span_from(token, 4);
        else if (!move_text_take_name(&token, MAX_SIZE, &x, &y)) break;
    }
    return count > 1 || !is_letter(span_at(token, 0)) ? count : 0;
}

static bool begins_with_move(Span line) {
    Span token;
    do token = take_token(&line);
    while (token.length && is_filler(token));
    return !token.length || count_names(token) || is_result(token) || token.data[0] == '{';
}

/* Two names in a row, or one short word that mixes letters and digits as a mistyped move would. */
static bool resembles_moves(Span line) {
    bool has_letter = false, has_digit = false;
    for (size_t i = 0; i < line.length; i++) {
        has_letter |= is_letter(line.data[i]);
        has_digit |= is_digit(line.data[i]);
    }
    if (line.length <= 4 && has_letter && has_digit) return true;
    for (int run = 0; line.length;) {
        Span token = take_token(&line);
        if (is_filler(token)) continue;
        run = count_names(token) ? run + count_names(token) : 0;
        if (run > 1) return true;
    }
    return false;
}

static bool read_tag(TextFile *file, Span name, Span value) {
    RecordReader *reader = file->reader;
    if (reader->game->move_count) return record_refuse_second_game(reader, file->line);
    file->has_tags = true;
    if (text_is(name, "rule") || text_is(name, "rules")) reader->rule = record_rule_named(value);
    if (!text_is(name, "size") && !text_is(name, "boardsize")) return true;
    int width = text_take_digits(&value), height = width;
    if (to_lower(span_at(value, 0)) == 'x') {
        value = span_from(value, 1);
        height = text_take_digits(&value);
    }
    return record_set_size(reader, max_int(width, 0), max_int(height, 0), file->line);
}

/* [Name "value"] */
static bool take_tag(Span *rest, Span *name, Span *value) {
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

static Span skip_comment(TextFile *file, Span line) {
    const char *end = memchr(line.data, '}', line.length);
    if (!end) return span_from(line, line.length);
    file->comment_line = 0;
    return text_skip_spaces(span_from(line, (size_t)(end - line.data) + 1));
}

static bool read_token(TextFile *file, Span token) {
    RecordReader *reader = file->reader;
    if (is_result(token)) return file->has_result = true;
    bool restarts = text_starts_with(token, "1.") && !text_starts_with(token, "1..") &&
                    reader->game->move_count > 1;
    if (restarts || (file->has_result && reader->game->move_count && count_names(token)))
        return record_refuse_second_game(reader, file->line);
    if (is_filler(token)) return true;
    if (file->prose_line)
        return record_fail(
            reader, file->prose_line,
            "This is not a move, but more moves follow on line %d; correct or remove it",
            file->line);
    file->has_result = false;
    return move_text_read(token, reader->game, record_origin(reader, file->line));
}

static bool read_prose(TextFile *file, Span line) {
    if (resembles_moves(line))
        return record_fail(
            file->reader, file->line,
            "\"%s\" is partly moves and partly something else; correct it, or begin it with #",
            text_excerpt(line).text);
    if (file->reader->game->move_count && !file->prose_line) file->prose_line = file->line;
    return true;
}

static bool read_line(TextFile *file, Span line) {
    if (file->comment_line) line = skip_comment(file, line);
    for (Span name, value; take_tag(&line, &name, &value);)
        if (!read_tag(file, name, value)) return false;
    for (bool first = true; line.length && line.data[0] != '#' && !text_starts_with(line, "//");
         first = false) {
        if (line.data[0] == '{') {
            file->comment_line = file->line;
            line = skip_comment(file, line);
            continue;
        }
        Span rest = line, token = take_token(&rest);
        if (first ? !begins_with_move(line)
                  : file->has_result && !is_filler(token) && !count_names(token))
            return read_prose(file, line);
        if (!read_token(file, token)) return false;
        line = rest;
    }
    return true;
}

static bool read_text_file(Span text, int line, RecordReader *reader) {
    TextFile file = {.reader = reader, .line = line - 1};
    for (Span rest = text; rest.length;) {
        file.line++;
        if (!read_line(&file, text_trim(text_take_line(&rest)))) return false;
    }
    if (file.comment_line)
        return record_fail(reader, file.comment_line, "A { comment is never closed");
    if (reader->game->move_count || file.has_tags) return true;
    return record_fail(reader, line,
                       "No game begins at \"%s\"; send a JSON object, move text such as h8 i9, "
                       "SGF, or a .psq file with its header and line ends (curl --data-binary)",
                       text_excerpt(text_trim(text)).text);
}

const Format move_text_format = {.read = read_text_file};
