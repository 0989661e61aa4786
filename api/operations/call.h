/* What the caller lends to one operation, and learns from it. */
#pragma once

#include "api/settings.h"
#include "api/text/buffer.h"
#include "engine/engine.h"

typedef struct Call Call;
typedef struct Request Request;

typedef struct {
    int done, total; /* of the game's moves */
    int index;       /* of the one just judged */
    const Verdict *verdict;
} ReviewProgress;

/* How far a request has come. The member is that of its operation. */
typedef union {
    const SearchResult *move;
    const SolveResult *solve;
    ReviewProgress review;
} Progress;

struct Call {
    Engine *engine;
    const Settings *settings;
    Host host;
    /* May be NULL. */
    void (*on_progress)(const Call *call, const Request *request, Progress progress);
    double arrived;  /* by now_ms(): time limits run from here */
    uint64_t client; /* as in Occasion */

    Effort effort;
};

Occasion call_occasion(const Call *call);

/* used_ms and queued_ms */
void call_write_time(const Call *call, Buffer *out);
