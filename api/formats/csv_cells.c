#include "api/formats/csv_cells.h"

#include "api/text/text.h"

/* Quotes count only in a cell that begins with one. */
typedef struct {
    bool has_begun, is_quoted, is_inside;
} Cell;

/* False if `c` ends the cell. */
static bool take_byte(Cell *cell, char c, char separator) {
    if (c == separator && !cell->is_inside) {
        *cell = (Cell){0};
        return false;
    }
    cell->is_quoted |= c == '"' && !cell->has_begun;
    cell->has_begun |= c != ' ' && c != '\t';
    cell->is_inside ^= c == '"' && cell->is_quoted;
    return true;
}

Span csv_take_cell(Span *row, char separator) {
    size_t length = 0;
    Cell state = {0};
    while (length < row->length && take_byte(&state, row->data[length], separator)) length++;
    Span cell = text_trim((Span){row->data, length});
    *row = span_from(*row, length + (length < row->length));
    bool is_quoted = cell.length > 1 && cell.data[0] == '"' && cell.data[cell.length - 1] == '"';
    return is_quoted ? text_trim((Span){cell.data + 1, cell.length - 2}) : cell;
}

Span csv_cell_at(Span row, char separator, int place) {
    if (place < 0) return span_of("");
    for (; place && row.length; place--) csv_take_cell(&row, separator);
    return csv_take_cell(&row, separator);
}

int csv_count_cells(Span row, char separator) {
    int count = 1;
    Cell state = {0};
    for (size_t i = 0; i < row.length; i++) count += !take_byte(&state, row.data[i], separator);
    return count;
}

void csv_append_cell(Buffer *out, Span cell) {
    for (size_t i = 0; i < cell.length; i++) {
        buffer_append(out, cell.data + i, 1);
        if (cell.data[i] == '"' && span_at(cell, i + 1) == '"') i++;
    }
}

static bool may_follow_quote(Stream *stream, size_t at, char separator, size_t most) {
    int c = stream_peek(stream, at);
    if (c == '"') return true;
    while (c == ' ' && c != separator && at < most) c = stream_peek(stream, ++at);
    return c == separator || c == STREAM_END || c == '\x1a' || is_line_end(c);
}

/* The length of a row whose first line ends inside quotes, or 0. It is held strictly to the RFC,
 * since a quote that opens a later row's cell would otherwise close this one. */
static size_t long_row_length(CsvRows *rows, Stream *stream, size_t at, size_t most) {
    Cell cell = {true, true, true};
    for (; at <= most; at++) {
        int c = stream_peek(stream, at);
        if (!cell.is_inside && (c == STREAM_END || is_line_end(c))) {
            rows->searched = 0;
            return at;
        }
        if (c == STREAM_END) break;
        if (is_line_end(c)) rows->searched = at;
        if (c == '"' && cell.is_inside && !may_follow_quote(stream, at + 1, rows->separator, most))
            break;
        take_byte(&cell, (char)c, rows->separator);
    }
    return 0;
}

CsvRow csv_peek_row(CsvRows *rows, Stream *stream, size_t most) {
    Span line = stream_line(stream, most);
    Cell cell = {0};
    for (size_t i = 0; i < line.length; i++) take_byte(&cell, line.data[i], rows->separator);
    /* Searching no text twice keeps the time linear. */
    if (!cell.is_inside || rows->searched) return (CsvRow){line, cell.is_inside};
    size_t length = long_row_length(rows, stream, line.length, most);
    return (CsvRow){{stream_ahead(stream, 0).data, length ? length : line.length}, !length};
}

void csv_skip_row(CsvRows *rows, Stream *stream, CsvRow row) {
    stream_skip(stream, row.text.length);
    size_t used = row.text.length;
    for (int c = 0; !is_line_end(c) && (c = stream_peek(stream, 0)) != STREAM_END; used++)
        stream_skip(stream, 1);
    rows->searched -= used < rows->searched ? used : rows->searched;
}
