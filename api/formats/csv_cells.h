/* The rows and cells of RFC 4180, with any separator and any kind of line end. */
#pragma once

#include "api/text/stream.h"

/* Takes a cell off `row`, and its separator. Quotes around it are left out, but those inside it
 * stay doubled. */
Span csv_take_cell(Span *row, char separator);

/* The cell at `place`, from 0; empty if there is none. */
Span csv_cell_at(Span row, char separator, int place);
int csv_count_cells(Span row, char separator);

/* Appends the cell with its doubled quotes made single. */
void csv_append_cell(Buffer *out, Span cell);

/* It starts zeroed, but for its separator. */
typedef struct {
    char separator;
    size_t searched; /* bytes ahead that were searched in vain for the end of a quoted row */
} CsvRows;

typedef struct {
    Span text;
    bool is_unclosed; /* a quote in it is, so the row is only its first line */
} CsvRow;

/* A row ends with its line, unless that is inside a quoted cell which is closed as it should be.
 * Of a longer line, it has just over `most` bytes. */
CsvRow csv_peek_row(CsvRows *rows, Stream *stream, size_t most);
void csv_skip_row(CsvRows *rows, Stream *stream, CsvRow row);
