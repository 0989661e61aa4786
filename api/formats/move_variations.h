/* The lines of one game in move text: the main one, and the bracketed ones that are open. */
#pragma once

#include "api/formats/move_tokens.h"
#include "api/formats/reader.h"

typedef struct {
    NodeId node; /* of its last move; until it has one, of the move that it would replace */
    int ply;     /* of that node */
    int line;    /* where its ( stands */
    bool has_move, has_mark;
} Variation;

/* It starts zeroed, but for its reader. */
typedef struct {
    RecordReader *reader;
    Variation main;
    Buffer open;          /* of Variation, the innermost last */
    Buffer early_comment; /* in a variation that has no move yet */
    MoveToken number;     /* the one before the next move; its text is not kept */
    int plies_per_number; /* 1 or 2, or 0 until the main line shows which */
    int swap_marks;       /* on the main line, where they take a move's place in the numbering */
    bool skips_i, numbers_first_move, doubts_number;
} Variations;

/* The innermost open variation, or NULL on the main line. */
const Variation *variations_innermost(const Variations *variations);

void variations_open(Variations *variations, int line);
void variations_close(Variations *variations);

/* Each adds to the innermost line. */
void variations_add_moves(Variations *variations, MoveToken moves, int line);
void variations_add_mark(Variations *variations, Span mark);
void variations_add_comment(Variations *variations, Span text);

/* Also frees them. */
void variations_end(Variations *variations);
