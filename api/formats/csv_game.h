/* One row of a table as a game. */
#pragma once

#include "api/formats/csv_columns.h"
#include "api/formats/reader.h"

/* Of the columns that may hold the moves, the one that does in this row. */
int csv_moves_place(const Columns *columns, Span row);

/* How many moves that cell begins with, counted up to two. */
int csv_first_moves(const Columns *columns, Span row);

/* "1-0", "0-1" or "1/2-1/2" for a word such as "black" or "draw", or else NULL. */
const char *csv_result_of_winner(Span word);

void csv_read_moves(RecordReader *reader, Span cell);

/* `names` are those of the columns, and each ends in NUL. */
void csv_read_game(RecordReader *reader, const Columns *columns, Span names, Span row);
