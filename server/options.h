/* The command line and environment. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "api/formats/reader.h"
#include "api/problem.h"
#include "api/settings.h"
#include "engine/engine.h"

typedef enum {
    COMMAND_SERVE,
    COMMAND_BATCH,
    COMMAND_REVIEW,
    COMMAND_PUZZLES,
    COMMAND_CONVERT,
    COMMAND_BENCH,
    COMMAND_HEALTH,
    COMMAND_BOOK_ADD,
    COMMAND_BOOK_GROW,
    COMMAND_BOOK_CHECK,
    COMMAND_BOOK_EXPORT,
    COMMAND_HELP,
    COMMAND_VERSION
} Command;

enum { MAX_REPEATS = 64 };

typedef struct {
    const char *items[MAX_REPEATS];
    int count;
} TextList;

typedef struct {
    size_t budget_bytes; /* what is left for requests, beside the program and the shared table */
    char lowered[128];   /* the options that did not fit, as flags with their new values */
} MemoryPlan;

typedef struct {
    Command command;
    const char *host, *token_file, *network;
    const char *book; /* --book: a file, "true", "false" or NULL; see engine_books.h */
    int hash_mb, shared_hash_mb;
    int memory_mb; /* 0 until memory_plan() has chosen the default */
    int port, workers, max_searches, max_connections, max_upload_mb;
    double client_timeout_ms, grace_ms;
    TextList cors_origins;
    bool quiet;
    Settings settings;
    MemoryPlan memory;

    /* For the commands that read files. */
    char **paths; /* options_free() frees the list; "-" if none is given */
    int path_count;
    const char *to, *charset;
    json_t *query; /* the request fields given as flags */
    double skip;
    bool json, lines;

    /* For the book commands. */
    const char *book_path, *through;
    double minutes; /* 0 for no limit */
} Options;

/* On failure, `problem->detail` is the line to print. */
bool options_parse(Options *options, int argc, char **argv, Problem *problem);
void options_free(Options *options);

EngineOptions options_for_engine(const Options *options);
FileTerms options_file_terms(const Options *options);
