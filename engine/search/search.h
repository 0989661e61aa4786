/* The search: a position and limits in, ranked moves out. It keeps nothing but what the caller's
 * table holds, so with an empty table and no deadline reached it always gives the same answer. */
#pragma once

#include "engine/board/position.h"
#include "engine/search/meter.h"
#include "engine/search/table.h"

enum { MAX_DEPTH = 100, MAX_LINE_MOVES = 128 };

typedef struct {
    double deadline; /* by now_ms(); INFINITY for none */
    uint64_t nodes;  /* 0 for none */
    int depth;       /* 0 for none */
} SearchLimits;

typedef struct {
    Position position; /* an ongoing game */
    PointSet choices;  /* legal moves only, and at least one */
    SearchLimits limits;
    Table *table;
    const Host *host; /* may be NULL */
} SearchTask;

typedef struct {
    Score score;
    int length;
    Point moves[MAX_LINE_MOVES];
} SearchLine;

typedef struct {
    SearchLine best;
    int depth;
    uint64_t nodes;
    double cpu_ms;
    StopReason stopped_by;
} SearchResult;

/* False only when memory is short. */
bool search_run(const SearchTask *task, SearchResult *result);
