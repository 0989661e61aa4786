/* Cuts a stream of any length into a batch's requests, holding little more than one at a time. */
#pragma once

#include "api/problem.h"
#include "api/text/text.h"

typedef struct {
    void *context;
    /* Up to `room` bytes; 0 at the end. It may block. */
    size_t (*read)(void *context, char *bytes, size_t room);
} Source;

typedef struct {
    Source source;
    bool by_lines; /* each line is a request, whatever it holds */
    bool started, ended, resyncing;
    Encoding encoding;
    Buffer raw;  /* UTF-16 not yet converted */
    Buffer text; /* UTF-8; what is before `at` has been used */
    size_t at;
    int64_t line;
    size_t column, broken_column;
} Splitter;

typedef struct {
    Span text; /* valid until the next call */
    int64_t line;
    Problem problem; /* set if the text is not even a whole object */
} Piece;

Splitter splitter_open(Source source, bool by_lines);
void splitter_free(Splitter *splitter);

/* False at the end. */
bool splitter_next(Splitter *splitter, Piece *piece);
