/* What the operator decides for every request, and the limits that nobody can change. */
#pragma once

#include "engine/clock/time_control.h"

enum {
    MAX_REQUEST_BYTES = 256 << 10, /* of JSON, besides the game file in it */
    MAX_FILE_BYTES = 16 << 20,
    MAX_BATCH_BYTES = 64 << 20,       /* and of a file to convert */
    MAX_TREE_NODES = 1000000,         /* of one game, over HTTP */
    MAX_LOCAL_TREE_NODES = 100000000, /* and on the command line */
    DEFAULT_SIZE = 15,
};

typedef struct {
    double max_search_ms, max_review_nodes;
    int max_threads; /* of one search */
    TimeControl time_control;
} Settings;

#define SETTINGS_DEFAULTS                                                  \
    {                                                                      \
        .max_search_ms = 60000, .max_review_nodes = 3e8, .max_threads = 1, \
        .time_control = TIME_CONTROL_DEFAULTS                              \
    }
