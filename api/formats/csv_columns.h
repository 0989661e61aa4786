/* What the columns of a table of games mean, by the names that people and programs give them. */
#pragma once

#include "api/formats/record.h"

/* The facts come first. */
typedef enum {
    COLUMN_MOVES = FACT_COUNT,
    COLUMN_RECORD,  /* the moves, by a name that other tables use for other things */
    COLUMN_LETTERS, /* the moves, by a name that goes with two letters for each, as in SGF */
    COLUMN_SIZE,
    COLUMN_RULE,
    COLUMN_WINNER,
    COLUMN_BLACKS_SCORE,
    COLUMN_COMMENT,
    COLUMN_ID,
    COLUMN_ROUND,
    COLUMN_PLACE,
    COLUMN_BLACK_RANK,
    COLUMN_WHITE_RANK,
    COLUMN_SWAP,
    COLUMN_KINDS
} ColumnKind;

#define CSV_SEPARATORS ",;\t|"

enum { ABSENT = -1 };

typedef struct {
    char separator;
    int count, known;
    int place_of[COLUMN_KINDS]; /* from 0, or ABSENT */
} Columns;

Columns csv_columns_of(Span header, char separator);

/* With the usual separator that finds the most. */
Columns csv_likeliest_columns(Span header);

bool csv_has_moves_column(const Columns *columns);
