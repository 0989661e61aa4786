/* What a search is given, and what it gives back. Zero is the default for every field that a caller
 * leaves out, and new fields go at the end. */
#pragma once

#include "engine/board/position.h"
#include "engine/nnue/eval.h"
#include "engine/search/tuning.h"
#include "engine/tactics/limiter.h"
#include "engine/tactics/transposition.h"

enum { MAX_DEPTH = 100, MAX_LINES = 20, MAX_LINE_MOVES = 128, MAX_THREADS = 256, RECENT_MOVES = 2 };

typedef struct {
    double deadline; /* by now_ms(); INFINITY for none */
    uint64_t nodes;  /* 0 for none */
    int depth;       /* 0 for none */
    bool saves_time; /* unused time is kept for later moves, so a settled search stops early */
} SearchLimits;

static inline int limits_last_depth(const SearchLimits *limits) {
    return limits->depth ? limits->depth : MAX_DEPTH;
}

typedef struct {
    Score score;
    int length;
    Point moves[MAX_LINE_MOVES];
    double draw_rate; /* an Engine adds this; a bare search leaves it 0 */
} SearchLine;

typedef struct {
    SearchLine lines[MAX_LINES]; /* best first */
    int line_count;
    int depth, threads;
    uint64_t nodes;
    double cpu_ms;
    StopReason stopped_by;
} SearchResult;

/* Puts the lines from `first` on in order, the best first. Equal ones keep their places. */
void sort_result_lines(SearchResult *result, int first);

typedef struct CountermoveCache CountermoveCache; /* see countermove_cache.h */

typedef struct {
    Position position; /* an ongoing game */
    PointSet choices;  /* legal moves only, and at least one */
    SearchLimits limits;
    TranspositionTable *table;
    EvalKind eval;
    const Tuning *tuning;    /* NULL for the built-in numbers */
    const Host *host;        /* may be NULL */
    int lines;               /* how many best moves to rank; 0 is 1 */
    int threads;             /* 0 is 1 */
    bool judges_forced_move; /* search on even if there is only one move to play */
    bool overlooks_moves;    /* `choices` lacks moves that could be played, so no loss is proven */
    /* Called when the depth has grown, on the caller's thread. May be NULL. */
    void (*on_progress)(void *context, const SearchResult *so_far);
    void *progress_context;
    const Network *network; /* NULL for the built-in one */
    unsigned table_tag;     /* searches with different tags never see each other's entries */
    CountermoveCache *countermove_cache; /* may be NULL */
    uint64_t client;                     /* as table_tag, but only in a shared table */
    Point recent[RECENT_MOVES]; /* for a level: the last move and the one before, where known */
} SearchTask;

const Network *task_network(const SearchTask *task);
const Tuning *task_tuning(const SearchTask *task);

/* A board's hash covers its stones and the side to move. XORed with this, it is the key to the
 * table, which also tells apart rules, sizes, networks, tags and clients. */
uint64_t task_table_salt(const SearchTask *task);
