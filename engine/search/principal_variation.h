/* The expected line from a root move. Private to engine/search/. */
#pragma once

#include "engine/search/searcher.h"
#include "engine/solver/prover.h"

/* Reading lines is no part of a search: it may follow a stop, and leaves no trace. */
typedef struct {
    Searcher *searcher;
    Limiter limiter;
    TtView searched;
    Prover prover;
    void *memory; /* NULL until a prover of its own is needed */
} LineReader;

/* `proofs` may be NULL, or a prover on the searcher's board that knows more than its table. The
 * reader must not be moved. */
void line_reader_open(LineReader *reader, Searcher *searcher, const Prover *proofs);
void line_reader_close(LineReader *reader);

/* A proven score's line runs down to the five. If the tables have lost too much of the proof for
 * that, the line's score is only presumed. */
void line_read(LineReader *reader, Point move, Score score, int depth, SearchLine *line);

/* Puts the lines from `first` on in order, the best first. Equal ones keep their places. */
void sort_result_lines(SearchResult *result, int first);
