/* A table with a game in each row, and a header that names a "moves" column. */
#include <stdlib.h>

#include "api/formats/move_words.h"
#include "api/formats/reader.h"
#include "api/names.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

enum { COLUMN_MOVES = FACT_COUNT, COLUMN_SIZE, COLUMN_RULE, COLUMN_KINDS, ABSENT = -1 };

typedef struct {
    char separator;
    int count;
    int place_of[COLUMN_KINDS];
} Columns;

/* Takes a cell off `row`, and its separator. Quotes around it are left out, but those inside it
 * stay doubled. */
static Span take_cell(Span *row, char separator) {
    size_t length = 0;
    bool is_quoted = span_at(text_skip_spaces(*row), 0) == '"';
    for (bool inside = false; length < row->length && (inside || row->data[length] != separator);
         length++)
        inside ^= is_quoted && row->data[length] == '"';
    Span cell = text_trim((Span){row->data, length});
    *row = span_from(*row, length + (length < row->length));
    is_quoted = cell.length > 1 && cell.data[0] == '"' && cell.data[cell.length - 1] == '"';
    return is_quoted ? (Span){cell.data + 1, cell.length - 2} : cell;
}

static int column_kind(Span name) {
    int other = name_index((const char *const[]){"moves", "size", "rule", NULL}, name);
    return other >= 0 ? FACT_COUNT + other : name_index(fact_names, name);
}

static Columns columns_of(Span row, char separator) {
    Columns columns = {.separator = separator};
    for (int kind = 0; kind < COLUMN_KINDS; kind++) columns.place_of[kind] = ABSENT;
    for (; row.length; columns.count++) {
        int kind = column_kind(take_cell(&row, separator));
        if (kind >= 0 && columns.place_of[kind] == ABSENT) columns.place_of[kind] = columns.count;
    }
    return columns;
}

static bool read_header(Span line, Columns *columns) {
    for (const char *separator = ",;\t|"; *separator; separator++)
        if ((*columns = columns_of(line, *separator)).place_of[COLUMN_MOVES] != ABSENT) return true;
    return false;
}

/* A row ends with its line, unless that is inside a quoted cell. */
static Span peek_row(RecordReader *reader, char separator) {
    size_t length = 0;
    bool inside = false, may_open = true;
    for (int c;
         length <= MAX_FILE_BYTES && (c = stream_peek(&reader->stream, length)) != STREAM_END &&
         (inside || !is_line_end(c));
         length++) {
        bool toggles = c == '"' && (inside || may_open);
        inside ^= toggles;
        may_open = toggles || c == separator || (may_open && c == ' ');
    }
    if (length > MAX_FILE_BYTES) record_refuse_length(reader, "A row", MAX_FILE_BYTES);
    if (inside) record_fail(reader, record_line(reader), "A quoted cell is never closed");
    return (Span){stream_ahead(&reader->stream, length).data, length};
}

static void read_fact(RecordReader *reader, Fact fact, Span cell) {
    Buffer text = {0};
    for (size_t i = 0; i < cell.length; i += 1 + text_starts_with(span_from(cell, i), "\"\""))
        buffer_append(&text, cell.data + i, 1);
    record_set_fact(reader, fact, buffer_span(&text));
    buffer_free(&text);
}

/* False if the row is blank, or is a lone remark such as "Total". */
static bool read_row(RecordReader *reader, const Columns *columns, Span row) {
    Span cells[COLUMN_KINDS] = {0};
    int line = record_line(reader), filled = 0, full_cells = 0;
    bool has_names = false;
    for (int place = 0; row.length; place++) {
        Span cell = take_cell(&row, columns->separator);
        if (cell.length) filled = place + 1;
        full_cells += cell.length > 0;
        has_names |= move_words_in_line(cell) > 0;
        for (int kind = 0; kind < COLUMN_KINDS; kind++)
            if (columns->place_of[kind] == place) cells[kind] = cell;
    }
    if (!filled || (full_cells == 1 && !has_names && !cells[COLUMN_MOVES].length)) return false;
    if (filled > columns->count)
        record_fail(reader, line,
                    "The row has %d cells but the header %d; put quotes around its moves", filled,
                    columns->count);
    if (!cells[COLUMN_MOVES].length) record_fail(reader, line, "The row has no moves");
    for (Fact fact = 0; fact < FACT_COUNT; fact++) read_fact(reader, fact, cells[fact]);
    if (cells[COLUMN_SIZE].length) record_read_size(reader, cells[COLUMN_SIZE], line);
    if (cells[COLUMN_RULE].length) record_read_rule(reader, cells[COLUMN_RULE]);
    for (Span moves = cells[COLUMN_MOVES]; moves.length;) {
        Span word = move_word_take(&moves);
        if (!move_word_is_filler(word) && !move_word_is_result(word))
            move_text_read(word, &reader->record->game, record_origin(reader, line));
    }
    return true;
}

static bool read_csv(RecordReader *reader) {
    Stream *stream = &reader->stream;
    if (!reader->state) {
        Columns header;
        if (!read_header(stream_line(stream, HEAD_BYTES), &header)) return false;
        if (!(reader->state = malloc(sizeof header))) return false;
        *(Columns *)reader->state = header;
        stream_skip_line(stream);
    }
    const Columns *columns = reader->state;
    for (bool found = false; stream_peek(stream, 0) != STREAM_END;) {
        reader->record->line = stream->line;
        Span row = peek_row(reader, columns->separator);
        bool repeats_header = columns_of(row, columns->separator).place_of[COLUMN_MOVES] ==
                              columns->place_of[COLUMN_MOVES];
        found = !repeats_header && !move_word_is_remark(row) && read_row(reader, columns, row);
        stream_skip(stream, row.length);
        stream_skip_line(stream);
        if (found || reader->record->problem.kind) return true;
    }
    return false;
}

/* A title may be or have the word, so a table needs a second known column, or a row that fits. */
static const char *recognise(Span line, Span rest) {
    Columns columns;
    if (!read_header(line, &columns)) return NULL;
    int known = 0;
    for (int kind = 0; kind < COLUMN_KINDS; kind++) known += columns.place_of[kind] != ABSENT;
    Span after = text_skip_spaces(span_from(rest, line.length)), row = text_take_line(&after);
    bool fits = columns.count > 1
                    ? memchr(row.data, columns.separator, row.length) && !move_words_in_line(row)
                    : span_at(row, 0) == '"';
    /* A row of an id and bare moves, such as "g1,h8i9", looks like move text too. */
    bool has_id = columns.count == 2 && text_is(take_cell(&line, columns.separator), "id");
    return known > 1 || fits || has_id ? rest.data : NULL;
}

const Format csv_format = {SIGN_TEXT, recognise, read_csv, .free_state = free};
