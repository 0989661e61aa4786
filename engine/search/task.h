/* What a search is given. */
#pragma once

#include "engine/nnue/nnue.h"
#include "engine/search/result.h"
#include "engine/search/stance.h"
#include "engine/tactics/limiter.h"
#include "engine/tactics/transposition.h"

typedef struct {
    double deadline; /* by now_ms(); INFINITY for none */
    uint64_t nodes;  /* 0 for none */
    int depth;       /* 0 for none */
    bool saves_time; /* unused time is kept for later moves, so a settled search stops early */
} SearchLimits;

static inline int limits_last_depth(const SearchLimits *limits) {
    return limits->depth ? limits->depth : MAX_DEPTH;
}

static inline SearchLimits limits_capped(SearchLimits limits, double nodes) {
    if (!limits.nodes || (double)limits.nodes > nodes) limits.nodes = (uint64_t)ceil(nodes);
    return limits;
}

/* From here up, a search that goes on may well end in a proof. */
enum { PROMISING_SCORE = 300 };

typedef struct CountermoveCache CountermoveCache; /* see countermove_cache.h */

typedef struct {
    const Network *network;
    const Kernels *kernels;
    const Tuning *tuning;
    const Stances *stances;
    const Host *host; /* may be NULL */

    Position position;          /* an ongoing game */
    Point recent[RECENT_MOVES]; /* for a level: the last move and the one before, where known */
    PointSet choices;           /* legal moves only, and at least one */
    bool overlooks_moves; /* `choices` lacks moves that could be played, so no loss is proven */

    SearchLimits limits;
    bool judges_forced_move; /* search on even if there is only one move to play */
    bool shortens_at_length; /* after a proof, a fair part of the time goes to a quicker win */
    int lines;               /* how many best moves to rank (multi-PV); 0 is 1 */
    int threads;             /* 0 is 1 */

    TranspositionTable *table;
    unsigned table_tag; /* searches with different tags never see each other's entries */
    uint64_t client;    /* likewise, but only in a shared table */
    CountermoveCache *countermove_cache; /* may be NULL */

    /* Called when the depth has grown, on the caller's thread. May be NULL. */
    void (*on_progress)(void *context, const SearchResult *so_far);
    void *progress_context;
} SearchTask;

/* A board's hash covers its stones and the side to move. XORed with this, it is the key to the
 * transposition table, which also tells apart rules, sizes, networks, tags and clients. */
uint64_t task_table_salt(const SearchTask *task);
