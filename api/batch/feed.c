#include "api/batch/feed.h"

#include <stdlib.h>

#include "api/batch/splitter.h"

typedef struct {
    BatchTerms terms;
    bool has_begun;
    Splitter splitter; /* its stream passes to the collection, if the input is a game file */
    Collection collection;
} Input;

void entry_free(Entry *entry) {
    buffer_free(&entry->text);
    buffer_free(&entry->file);
    record_free(&entry->record);
}

bool entry_from_collection(Entry *entry, Collection *collection, int64_t only) {
    if (!collection_take(collection, only, &entry->record)) return false;
    entry->format = FORMAT_RECORD;
    entry->line = entry->record.line;
    entry->problem.kind = PROBLEM_NONE;
    return true;
}

static bool next_text(Input *input, Entry *entry) {
    Piece piece;
    if (!splitter_next(&input->splitter, &piece)) return false;
    entry->format = input->terms.format;
    entry->outline = piece.outline;
    entry->line = piece.line;
    entry->problem.kind = PROBLEM_NONE;
    if (piece.problem.kind) entry->problem = piece.problem;
    entry->text.length = 0;
    buffer_append(&entry->text, piece.text.data, piece.text.length);
    return true;
}

static bool next_entry(void *state, Entry *entry) {
    Input *input = state;
    if (input->terms.format != FORMAT_RECORD) return next_text(input, entry);
    if (!input->has_begun) {
        input->collection = collection_open(input->splitter.stream, input->terms.file);
        input->splitter.stream = (Stream){0};
        input->has_begun = true;
    }
    return entry_from_collection(entry, &input->collection, input->terms.game);
}

static void close_input(void *state) {
    Input *input = state;
    splitter_free(&input->splitter);
    collection_close(&input->collection);
    free(input);
}

Feed feed_open(Source source, const BatchTerms *terms) {
    Input *input = calloc(1, sizeof *input);
    if (input)
        *input = (Input){*terms, .splitter = splitter_open(source, terms->format == FORMAT_MOVES)};
    return (Feed){input, next_entry, close_input};
}
