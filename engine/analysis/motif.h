/* What one move makes, in the words that people use, and out of which stones. Private to
 * engine/analysis/. */
#pragma once

#include "engine/board/board.h"

/* The sets leave out the move itself. */
typedef struct {
    bool is_five;
    bool is_open_four; /* four in an unbroken row, which one stone cannot stop */
    int fours;         /* two may lie on one line */
    int threes;        /* lines on which one more legal move would make an open four */
    PointSet row;      /* of a five, an overline or an open four */
    PointSet four_stones, three_stones;
} Motif;

/* For the side to move, on an empty point, which may be forbidden. */
Motif motif_of(Board *board, Point move);

/* A point where the side to move can legally make five, or NO_POINT. */
Point motif_find_five(const Board *board);

/* Likewise an open four, which is not a five as well. */
Point motif_find_open_four(Board *board);
