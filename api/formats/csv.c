/* A table with a game in each row. A header names its columns, unless each row is only moves and
 * then their winner. */
#include <stdlib.h>

#include "api/formats/csv_cells.h"
#include "api/formats/csv_game.h"
#include "api/formats/move_words.h"
#include "api/text/text.h"

enum { LONG_ROW_BYTES = 256 };

typedef struct {
    CsvRows rows;
    Columns columns; /* none if there is no header */
    Buffer names;    /* each ends in NUL */
} Table;

/* Excel's "sep=;" line, which may itself have been saved as a row; otherwise NUL. */
static char declared_separator(Span line) {
    line = span_from(line, span_at(line, 0) == '"');
    return span_at(line, text_starts_with(line, "sep=") ? strlen("sep=") : line.length);
}

static Span take_filled_line(Span *rest) {
    while (rest->length) {
        Span line = text_take_line(rest);
        if (text_trim(line).length) return line;
    }
    return *rest;
}

static bool is_separator(char c) { return c && strchr(CSV_SEPARATORS, c); }

/* Spreadsheets pad a row with empty cells. */
static Span unpadded(Span row) {
    while (row.length &&
           (is_separator(row.data[row.length - 1]) || row.data[row.length - 1] == ' '))
        row.length--;
    return row;
}

/* The place of the separator before a last cell of black, white, draw or unknown, or 0. */
static size_t before_winner(Span row) {
    size_t at = (row = unpadded(row)).length;
    while (at && !is_separator(row.data[at - 1])) at--;
    Span winner = csv_cell_at(span_from(row, at), ',', 0);
    bool is_winner = csv_result_of_winner(winner) || text_is(winner, "unknown");
    return at && winner.length > 1 && is_winner ? at - 1 : 0;
}

static Span unquoted(Span text) { return csv_cell_at(text, '\n', 0); }

static void read_row_without_header(RecordReader *reader, Span row) {
    size_t at = before_winner(row = unpadded(row));
    csv_read_moves(reader, unquoted((Span){row.data, at ? at : row.length}));
    if (!at) return;
    Span winner = unquoted(span_from(row, at + 1));
    const char *result = csv_result_of_winner(winner);
    if (result) record_set_fact(reader, FACT_RESULT, span_of(result));
    warnings_add(&reader->record->warnings,
                 "The table has no header, so the row's last cell, \"%s\", was read as its winner.",
                 text_excerpt(winner).text);
}

static void adopt_header(Table *table, Columns columns, Span header) {
    table->columns = columns;
    table->rows.separator = columns.separator;
    table->names.length = 0;
    for (int place = 0; place < columns.count; place++) {
        Span name = csv_take_cell(&header, columns.separator);
        if (name.length) buffer_append_text(&table->names, text_excerpt(name).text);
        else buffer_printf(&table->names, "column %d", place + 1);
        buffer_append(&table->names, "", 1);
    }
}

/* Tables that were joined repeat their header, or bring another. */
static bool read_later_header(Table *table, Span row) {
    Columns columns = csv_likeliest_columns(row);
    if (!csv_has_moves_column(&columns)) columns = csv_columns_of(row, table->rows.separator);
    bool is_header = csv_has_moves_column(&columns) && row.length <= HEAD_BYTES &&
                     (columns.known > 1 ||
                      csv_moves_place(&columns, row) == csv_moves_place(&table->columns, row));
    if (is_header) adopt_header(table, columns, row);
    return is_header;
}

/* Whether a row that does not begin its moves with one is meant as a game all the same. It is not
 * if it is blank, a line drawn across the table, a remark, or a lone word such as "Total". */
static bool is_meant_as_game(const Columns *columns, Span row) {
    Span text = text_trim(row);
    if (move_word_is_remark(text) &&
        (span_at(text, 1) == ' ' || csv_count_cells(row, columns->separator) != columns->count))
        return false;
    int moves_place = csv_moves_place(columns, row), filled = 0;
    for (int place = 0; row.length; place++) {
        Span cell = csv_take_cell(&row, columns->separator);
        if (!cell.length || text_starts_with(cell, "---") || text_starts_with(cell, ":--"))
            continue;
        if (place == moves_place || move_words_in_line(cell) || ++filled > 1) return true;
    }
    return false;
}

static void check_width(RecordReader *reader, const Columns *columns, Span row) {
    int filled = 0;
    for (int place = 1; row.length; place++)
        if (csv_take_cell(&row, columns->separator).length) filled = place;
    if (filled > columns->count)
        record_fail(reader, record_line(reader),
                    "The row has %d cells but the header %d; put quotes around its moves", filled,
                    columns->count);
}

/* False if the row is no game. */
static bool read_row(RecordReader *reader, Table *table, CsvRow row) {
    const Columns *columns = &table->columns;
    if (row.text.length > MAX_FILE_BYTES)
        return !record_refuse_length(reader, "A row", MAX_FILE_BYTES);
    if (row.is_unclosed)
        return !record_fail(reader, record_line(reader), "A quoted cell is never closed");
    if (!columns->count) {
        if (!before_winner(row.text) && !move_words_in_line(row.text)) return false;
        read_row_without_header(reader, row.text);
        return true;
    }
    if (!csv_first_moves(columns, row.text) &&
        (read_later_header(table, row.text) || !is_meant_as_game(columns, row.text)))
        return false;
    check_width(reader, columns, row.text);
    csv_read_game(reader, columns, buffer_span(&table->names), row.text);
    return true;
}

static void free_table(void *state) {
    buffer_free(&((Table *)state)->names);
    free(state);
}

static Table *open_table(Stream *stream) {
    Table *table = calloc(1, sizeof *table);
    if (!table) return NULL;
    char separator = declared_separator(stream_line(stream, HEAD_BYTES));
    if (separator) stream_skip_line(stream);
    while (separator && is_line_end(stream_peek(stream, 0))) stream_skip(stream, 1);
    Span line = stream_line(stream, HEAD_BYTES);
    Columns columns = separator ? csv_columns_of(line, separator) : csv_likeliest_columns(line);
    table->rows.separator = ',';
    if (csv_has_moves_column(&columns)) {
        adopt_header(table, columns, line);
        stream_skip_line(stream);
    }
    return table;
}

static bool read_csv(RecordReader *reader) {
    Stream *stream = &reader->stream;
    if (!reader->state && !(reader->state = open_table(stream))) return false;
    Table *table = reader->state;
    bool found = false;
    while (!found && stream_peek(stream, 0) != STREAM_END) {
        reader->record->line = stream->line;
        CsvRow row = csv_peek_row(&table->rows, stream, MAX_FILE_BYTES);
        found = row.text.length && read_row(reader, table, row);
        csv_skip_row(&table->rows, stream, row);
    }
    return found;
}

/* In move text, black and white mark a swap, but not after a separator on line after line. What
 * can be seen of a long second row may lack its end. */
static bool begins_rows_of_winners(Span line, Span after) {
    size_t at = before_winner(line);
    if (!at || move_words_in_line(unquoted((Span){line.data, at})) < 2) return false;
    Span next = take_filled_line(&after);
    bool lacks_winner = next.length && text_trim(next).length > unpadded(next).length &&
                        move_words_in_line(unpadded(next));
    return before_winner(next) || lacks_winner || (!after.length && next.length > LONG_ROW_BYTES);
}

static bool names_a_fact(const Columns *columns) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        if (columns->place_of[fact] != ABSENT) return true;
    return columns->place_of[COLUMN_WINNER] != ABSENT;
}

/* A title or a remark may have the same words as a header, so the rows must bear it out. */
static bool heads_table(Span line, Columns columns, Span after) {
    if (!csv_has_moves_column(&columns)) return false;
    Span rest = after, row = take_filled_line(&rest);
    Columns next = csv_likeliest_columns(row);
    if (csv_has_moves_column(&next) && next.known > columns.known) return false;
    int cells = csv_count_cells(row, columns.separator);
    /* "Move,Black,White" heads a score sheet, with one move in a cell. */
    if (columns.place_of[COLUMN_MOVES] == ABSENT &&
        columns.place_of[COLUMN_BLACKS_SCORE] == ABSENT) {
        while (row.length && csv_first_moves(&columns, row) < 2) row = take_filled_line(&rest);
        if (!row.length) return false;
    }
    if (columns.count == 1) return span_at(text_trim(row), 0) == '"';
    if (!move_words_in_line(row)) return columns.known > 1 || cells > 1;
    /* The row could be move text under a title, as "g1,h8i9" could. */
    if (cells == columns.count)
        return names_a_fact(&columns) || before_winner(row) ||
               (columns.known > 1 && csv_first_moves(&columns, row) > 1);
    return cells > 1 && !move_word_is_remark(text_trim(line)) && names_a_fact(&columns);
}

static const char *recognise(Span line, Span rest) {
    /* A brace may have ended the piece in mid-line. */
    Span after = span_from(rest, line.length);
    line.length += text_take_line(&after).length;
    char separator = declared_separator(line);
    if (separator) line = take_filled_line(&after);
    Columns columns = separator ? csv_columns_of(line, separator) : csv_likeliest_columns(line);
    bool is_table = separator
                        ? csv_has_moves_column(&columns)
                        : heads_table(line, columns, after) || begins_rows_of_winners(line, after);
    return is_table ? rest.data : NULL;
}

const Format csv_format = {SIGN_TEXT, recognise, read_csv, .free_state = free_table};
