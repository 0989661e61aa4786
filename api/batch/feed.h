/* Where a batch's requests come from. */
#pragma once

#include "api/formats/collection.h"
#include "api/operations/read.h"

/* One request, not yet read. It starts zeroed. */
typedef struct {
    BatchFormat format; /* with FORMAT_RECORD it is the record, and otherwise the text */
    Buffer text;
    JsonOutline outline; /* of the text, with FORMAT_JSON */
    int64_t line;
    Problem problem;
    Buffer file; /* its printable name and a NUL, or empty */
    bool is_alone;
    Record record;
} Entry;

void entry_free(Entry *entry);

/* As collection_take(). */
bool entry_from_collection(Entry *entry, Collection *collection, int64_t only);

typedef struct {
    void *state; /* NULL if memory was short */
    bool (*next)(void *state, Entry *entry);
    void (*close)(void *state);
} Feed;

/* It reads nothing until it is asked for a request. */
Feed feed_open(Source source, const BatchTerms *terms);
