/* Cuts a stream of any length into a batch's requests, holding little more than one at a time. */
#pragma once

#include "api/problem.h"
#include "api/request/json_outline.h"
#include "api/text/stream.h"

typedef struct {
    Stream stream;
    bool by_lines; /* each line is a request, whatever it holds */
    bool started, resyncing;
    size_t broken_column;
} Splitter;

typedef struct {
    Span text;           /* valid until the next call */
    JsonOutline outline; /* unless each line is a request */
    int64_t line;
    Problem problem; /* set if the text is not even a whole object */
} Piece;

Splitter splitter_open(Source source, bool by_lines);
void splitter_free(Splitter *splitter);

/* False at the end. */
bool splitter_next(Splitter *splitter, Piece *piece);
