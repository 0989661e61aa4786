/* A file of move text, as people and PlayOK write it: moves, with tags, comments, a result, and
 * prose above or below. A line that could be either moves or prose is refused. */
#include "api/formats/collection.h"
#include "api/formats/move_words.h"
#include "api/names.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

/* One game's worth. */
typedef struct {
    RecordReader *reader;
    int line;
    int comment_line; /* where an open { stands, or 0 */
    int prose_line;   /* the first line of prose after the moves, or 0 */
    int names;        /* seen so far, whether or not they could be played */
    int swap_marks;
    bool has_result, has_tags, is_from_playok, seats_are_swapped;
    Buffer comment;
} TextFile;

static void read_tag(TextFile *file, Span name, Span value) {
    RecordReader *reader = file->reader;
    file->has_tags = true;
    int fact = name_index(fact_names, name);
    bool is_unknown = text_is(value, "?") || text_is(value, "*") || text_is(value, "-");
    if (fact >= 0 && !is_unknown) record_set_fact(reader, (Fact)fact, value);
    if (text_is(name, "rule") || text_is(name, "rules")) record_read_rule(reader, value);
    if (text_is(name, "size") || text_is(name, "boardsize")) {
        Span size = value;
        /* Words may follow the size, as in "15x15 board". */
        while (size.length && !is_digit(size.data[size.length - 1])) size.length--;
        record_read_size(reader, size.length ? size : value, file->line);
    }
    if (text_is(name, "gametype") && text_take_digits(&value) >= 0 && span_at(value, 0) == ',') {
        value = text_skip_spaces(span_from(value, 1));
        int size = text_take_digits(&value);
        if (size >= 0) record_set_size(reader, size, size, file->line);
        file->is_from_playok = true;
    }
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

static Span read_comment(TextFile *file, Span line) {
    const char *end = memchr(line.data, '}', line.length);
    size_t length = end ? (size_t)(end - line.data) : line.length;
    if (file->comment.length <= MAX_FILE_BYTES) buffer_append(&file->comment, line.data, length);
    else record_refuse_length(file->reader, "A comment", MAX_FILE_BYTES);
    if (!end) {
        buffer_append_text(&file->comment, "\n");
        return span_from(line, length);
    }
    record_add_comment(file->reader, record_last_node(file->reader), buffer_span(&file->comment));
    file->comment.length = 0;
    file->comment_line = 0;
    return text_skip_spaces(span_from(line, length + 1));
}

static bool begins_another_game(const TextFile *file, Span word) {
    bool restarts = text_starts_with(word, "1.") && !text_starts_with(word, "1..");
    return (restarts && file->names > 1) ||
           (file->has_result && file->names && move_word_names(word));
}

static void read_word(TextFile *file, Span word) {
    RecordReader *reader = file->reader;
    if (move_word_is_result(word)) {
        file->has_result = true;
        if (!text_is(word, "*") && !record_fact(reader, FACT_RESULT).length)
            record_set_fact(reader, FACT_RESULT, word);
    } else if (move_word_is_filler(word)) {
        move_text_take_number(&word);
        file->swap_marks += word.length > 0;
    } else {
        if (file->prose_line)
            record_fail(
                reader, file->prose_line,
                "This is not a move, but more moves follow on line %d; correct or remove it",
                file->line);
        file->has_result = false;
        file->seats_are_swapped = file->swap_marks % 2;
        file->names = min_int(file->names + max_int(move_word_names(word), 1), MAX_GAME_MOVES);
        if (!reader->record->problem.kind)
            move_text_read(word, &reader->record->game, record_origin(reader, file->line));
    }
}

static void read_prose(TextFile *file, Span line) {
    if (move_words_resemble(line))
        record_fail(
            file->reader, file->line,
            "\"%s\" is partly moves and partly something else; correct it, or begin it with #",
            text_excerpt(line).text);
    if (file->names && !file->prose_line) file->prose_line = file->line;
}

/* Returns where on the line the next game begins, or NULL. */
static const char *read_line(TextFile *file, Span line) {
    if (file->comment_line) line = read_comment(file, line);
    for (Span start = line, name, value; take_tag(&line, &name, &value); start = line) {
        if (file->names) return start.data;
        read_tag(file, name, value);
    }
    for (bool first = true; line.length && !move_word_is_remark(line); first = false) {
        if (line.data[0] == '{') {
            file->comment_line = file->line;
            line = read_comment(file, span_from(line, 1));
            continue;
        }
        Span rest = line, word = move_word_take(&rest);
        if (first ? !move_words_begin(line)
                  : file->has_result && !move_word_is_filler(word) && !move_word_names(word)) {
            read_prose(file, line);
            break;
        }
        if (begins_another_game(file, word)) return word.data;
        read_word(file, word);
        line = rest;
    }
    return NULL;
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

/* Lines of bare names are one wrapped game, unless they cannot be. */
static void tell_list_from_game(RecordReader *reader) {
    /* Under caro the fewest lines end a game. */
    Game joined = {.start = {.size = MAX_SIZE, .rule = RULE_CARO}};
    Problem fault = {0};
    int lists = 0, number = 0;
    Span head = stream_ahead(&reader->stream, HEAD_BYTES);
    while (head.length && joined.move_count < MAX_GAME_MOVES) {
        Span line = text_trim(text_take_line(&head));
        number++;
        for (size_t i = 0; i < line.length; i++)
            if (move_word_is_remark(span_from(line, i))) line.length = i;
        int names = move_words_in_line(line);
        if (names && memchr(line.data, '.', line.length)) return;
        if (span_at(line, 0) == '[' || memchr(line.data, '{', line.length)) return;
        lists += names > 1;
        if (names) move_text_read(line, &joined, (Origin){NULL, number, &(Problem){0}});
    }
    if (lists < 2) return;
    reader->terms.lines_are_games = !game_check(&joined, NULL, &fault);
    if (reader->terms.lines_are_games)
        warnings_add(&reader->record->warnings,
                     "Each line was read as a game, since they cannot be one. %s", fault.detail);
    else
        warnings_add(&reader->record->warnings,
                     "The lines were read as one game, but they may be several games; for that, "
                     "use format=moves in a batch, or --lines.");
}

static bool read_text_file(RecordReader *reader) {
    Stream *stream = &reader->stream;
    Record *record = reader->record;
    bool is_first = record->number == 1;
    if (is_first && !reader->terms.lines_are_games) tell_list_from_game(reader);
    Excerpt opening_words = {0};
    if (is_first) opening_words = text_excerpt(text_trim(stream_line(stream, sizeof(Excerpt))));
    TextFile file = {.reader = reader};
    while (stream_peek(stream, 0) != STREAM_END) {
        file.line = record_line(reader);
        if (!file.names && !file.has_tags) record->line = stream->line;
        Span line = reader->line_left ? (Span){stream_ahead(stream, 0).data, reader->line_left}
                                      : record_peek_line(reader);
        const char *next_game = read_line(&file, line);
        reader->line_left = next_game ? (size_t)(line.data + line.length - next_game) : 0;
        if (next_game) stream_skip(stream, (size_t)(next_game - stream_ahead(stream, 0).data));
        else stream_skip_line(stream);
        if (next_game || (reader->terms.lines_are_games && (file.names || record->problem.kind)))
            break;
    }
    buffer_free(&file.comment);
    if (file.comment_line) record_fail(reader, file.comment_line, "A { comment is never closed");
    if (file.is_from_playok && file.seats_are_swapped) give_seats_their_colours(reader);
    if (is_first && !file.names && !file.has_tags)
        record_fail(reader, 1,
                    "No game begins at \"%s\"; send a JSON object, or with curl "
                    "--data-binary " FORMATS_READ,
                    opening_words.text);
    return file.names || file.has_tags || record->problem.kind;
}

const Format move_text_format = {SIGN_NONE, .read = read_text_file};
