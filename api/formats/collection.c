#include "api/formats/collection.h"

#include <inttypes.h>

#include "api/formats/table.h"
#include "api/memory/budget.h"

Collection collection_open(Stream stream, FileTerms terms) {
    Collection collection = {.reader = {.stream = stream, .terms = terms}};
    collection.format = format_of(&collection.reader);
    return collection;
}

void collection_close(Collection *collection) {
    if (collection->reader.state) collection->format->free_state(collection->reader.state);
    stream_close(&collection->reader.stream);
    *collection = (Collection){0};
}

bool collection_next(Collection *collection, Record *record) {
    RecordReader *reader = &collection->reader;
    record_free(record);
    record->number = collection->count + 1;
    record->line = reader->stream.line;
    record->rule = NO_RULE;
    record->game.start.size = reader->terms.size;
    reader->record = record;
    unsigned shortages = memory_shortages();
    bool found = collection->format && collection->format->read(reader);
    problem_check_memory(&record->problem, shortages);
    if (!found && collection->count) return false;
    if (!collection->format)
        record_fail(reader, 0,
                    "This is a binary file of another kind, or UTF-16 without a byte-order mark; "
                    "send " FORMATS_READ);
    else if (!found) record_fail(reader, 0, "No game is in this file; send " FORMATS_READ);
    if (record->has_undecoded_notes)
        warnings_add(&record->warnings,
                     "Some names or comments are not UTF-8, and were not read; declare the file's "
                     "charset to keep them.");
    collection->count++;
    return true;
}

static void refuse_several(Collection *collection, Record *record) {
    Record other = {0};
    collection->reader.is_passing_over = true;
    while (collection_next(collection, &other)) continue;
    record_free(&other);
    if (collection->count == 1) return;
    /* It may say why the lines of move text were not taken for one game. */
    const char *reason =
        collection->format == &move_text_format ? warnings_next(&record->warnings, NULL) : NULL;
    record->problem.kind = PROBLEM_NONE;
    problem_set(&record->problem, PROBLEM_CONTRADICTION, "/record",
                "The file has several games, %" PRId64 " in all; choose one with \"game\", or send "
                "it to /v1/batch?format=record.%s%s",
                collection->count, reason ? " " : "", reason ? reason : "");
}

void collection_pick(Collection *collection, int64_t number, Record *record) {
    collection->reader.terms.lines_are_games |= number > 1;
    do collection->reader.is_passing_over = collection->count + 1 < number;
    while (collection_next(collection, record) && collection->count < number);
    if (!number) refuse_several(collection, record);
    if (collection->count >= number) return;
    record->problem.kind = PROBLEM_NONE;
    problem_set(&record->problem, PROBLEM_OUT_OF_RANGE, "/game",
                "\"game\" is %" PRId64 ", but the file has only %" PRId64 ".", number,
                collection->count);
}
