/* A request, read and checked. Nothing in it points into the bytes that it came from. */
#pragma once

#include <jansson.h>

#include "api/game.h"
#include "engine/clock/time_control.h"
#include "engine/search/solve.h"

enum { MAX_REQUEST_BYTES = 256 << 10, MAX_BATCH_BYTES = 64 << 20 };

/* What the operator decides for every request. */
typedef struct {
    double max_search_ms, max_review_nodes;
    int hash_mb;
    int max_threads; /* of one search */
    TimeControl time_control;
} Settings;

#define SETTINGS_DEFAULTS                                                                 \
    {                                                                                     \
        .max_search_ms = 60000, .max_review_nodes = 3e8, .hash_mb = 32, .max_threads = 1, \
        .time_control = TIME_CONTROL_DEFAULTS                                             \
    }

typedef enum { OPERATION_MOVE, OPERATION_SOLVE, OPERATION_REVIEW } Operation;
typedef enum { ENGINE_SEARCH, ENGINE_FS05 } EngineKind;

typedef struct {
    bool has_time;
    double time_ms;
    int64_t nodes; /* 0: none */
    int depth;     /* 0: none */
} Limits;

typedef struct {
    bool given;
    Clock clock;
    TimeControl control;
    double estimated_remaining_moves;
} ClockRequest;

typedef struct {
    Buffer id;       /* as JSON; empty if there is none */
    Buffer warnings; /* JSON strings with commas between */
    Operation operation;
    Limits limits;
    SolveMode solve_mode;
    int from_ply;

    /* For a move. */
    EngineKind engine;
    ClockRequest timing;
    PointSet choices; /* the legal moves that `allow` and `avoid` leave */
    int threads, lines;
    int level; /* 0: full strength */
    int64_t seed;
    unsigned grids; /* a bit for each of grid_names */

    Game game;
} Request;

/* What is known of a request before its body is read. */
typedef struct {
    Operation operation;
    const json_t *query; /* an object of defaults, or NULL */
    const Settings *settings;
    bool in_batch; /* the request itself picks the operation */
} Envelope;

/* Call request_free() whatever the result: after a failure the request still holds its id, if that
 * could be read. */
bool request_read(Request *request, Span body, const Envelope *envelope, Problem *problem);
bool request_read_batch_item(Request *request, Span text, bool is_moves, const Envelope *envelope,
                             Problem *problem);
void request_free(Request *request);

bool request_check_batch_defaults(const Envelope *envelope, bool *lines_are_moves,
                                  Problem *problem);

__attribute__((format(printf, 2, 3))) void request_warn(Request *request, const char *format, ...);

/* False if the reply costs only microseconds. */
static inline bool request_searches(const Request *request) {
    return request->operation == OPERATION_REVIEW ||
           (request->engine == ENGINE_SEARCH && request->game.outcome.status == STATUS_ONGOING);
}
