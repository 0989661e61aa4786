/* One thread's ranking of the moves at the root. Private to engine/search/. */
#pragma once

#include "engine/search/searcher.h"

typedef struct {
    Point move;
    Score score;      /* exact for the ranked lines; for the rest, no more than a bound */
    int gap;          /* in policy, below the most natural move */
    bool remote;      /* far from every stone: searched only when all else loses */
    bool lost;        /* proven, so `score` is final */
    int put_off_rank; /* not 0 while it waits because another thread has it */
    uint64_t nodes;
} RootMove;

typedef struct {
    RootMove moves[MAX_CELLS]; /* best first */
    int move_count, line_count;
    int depth;           /* of the last whole iteration */
    bool lead_is_deeper; /* the first move has a score from the unfinished one after it */
    bool forced;         /* only one move makes sense, whatever a search says */
    uint64_t next_proof; /* the nodes at which a proof may be tried again */
    Searcher searcher;
} Root;

/* NULL when memory is short. The first move is sound even before a search. */
Root *root_create(const SearchTask *task, Limiter limiter);
void root_destroy(Root *root);

/* The next iteration. If the limiter stops it, what it had found so far is kept. */
void root_deepen(Root *root);

/* Moves an entry of the ranking up. */
void root_promote(Root *root, int from, int to);

/* Orders the first entries by their scores. Equals keep their order. */
void root_sort(Root *root, int count);

/* The best move's share of the nodes that all the moves have had. */
double root_effort(const Root *root);

/* How many moves are not yet known to lose. */
int root_live_moves(const Root *root);

bool root_is_proven(const Root *root);
