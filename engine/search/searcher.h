/* One thread's working state in a search. Private to engine/search/. */
#pragma once

#include "engine/eval/eval.h"
#include "engine/search/move_list.h"
#include "engine/search/table.h"
#include "engine/search/vcf.h"

enum {
    ONE_PLY = 16, /* depths are fractions of a ply */
    MAX_SEARCH_PLY = 120,
    VCF_FAILURE_SLOTS = 1 << 12,
};

typedef struct {
    Table *table;
    Meter meter;
    Vcf vcf;
    uint64_t vcf_failures[VCF_FAILURE_SLOTS];
    Evaluator evaluator;
    Board board; /* its ply is the distance from the root */
} Searcher;

void searcher_start(Searcher *searcher, const Position *position, Table *table, Meter meter);

/* Fail-soft principal-variation search. The score means nothing once the meter has stopped. */
Score searcher_search(Searcher *searcher, Score alpha, Score beta, int depth);

/* Lists the legal moves among `points` in the order worth trying. */
void searcher_order(const Searcher *searcher, const PointSet *points, MoveList *list);

/* Writes the expected line that starts with `move`, and returns its length. */
int searcher_line(Searcher *searcher, Point move, Score score, int depth, Point *line,
                  int capacity);
