/* What all questions to an Engine have in common. Zero is the default for every field. */
#pragma once

#include "engine/tactics/host.h"

typedef struct Engine Engine;

/* The first one reached ends a search. With none, it goes on until it is settled or cancelled. */
typedef struct {
    bool has_time;
    double time_ms;
    int64_t nodes; /* 0: none */
    int depth;     /* 0: none */
} Limits;

typedef enum {
    TABLE_AUTOMATIC, /* private wherever the answer can be repeatable, and for a level */
    TABLE_PRIVATE,   /* empty at the start, and thrown away at the end */
    TABLE_SHARED,    /* the engine's own, if it has one */
} TableChoice;

/* The circumstances in which a question is asked. */
typedef struct {
    Host host;
    double asked_at; /* by now_ms(); time limits run from here. 0: now */
    double most_ms;  /* caps every search; 0: no cap */
    /* Stop a little early, for a caller that must be woken and then write a long reply. */
    bool reserves_reply_time;
    /* Who asks. In the shared table, a question finds only what the same client's questions left.
     */
    uint64_t client;
} Occasion;

typedef struct {
    double budget_ms; /* INFINITY if time was no limit */
    double queued_ms; /* until the host first let the search run */
    uint64_t nodes;
} Effort;

typedef enum {
    ANSWERED,
    ANSWER_OUT_OF_MEMORY,
    ANSWER_CANCELLED,
    ANSWER_OUT_OF_RANGE, /* the size, the rule, a limit, the level or the number of lines is */
} AnswerStatus;
