/* A node of the alpha-beta search, while its moves are tried. Private to engine/search/. */
#pragma once

#include "engine/search/searcher.h"

enum { REMEMBERED_FAILURES = 16 };

typedef struct {
    const Tuning *tuning;
    SearchWindow window; /* its alpha rises as moves are found */
    bool on_pv, threatened, has_narrowed;
    bool omits_move; /* so the table's score for the position is not this node's */
    Score eval, best_score;
    Point best_move;
    int uncertainty; /* the rise and the fall together */
    int rank;        /* moves tried or put off */
    int failed_count;
    PointSet untried; /* neither searched nor known to lose */
    Point failed[REMEMBERED_FAILURES];
} Node;

typedef struct {
    Point move;
    int rank; /* from 1 */
    int gap;  /* in policy, below the most natural move */
} Candidate;

static inline bool is_losing(const Node *node) { return node->best_score < -SCORE_EVAL_LIMIT; }
