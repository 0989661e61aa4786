#include "api/formats/collection.h"

#include <inttypes.h>

#include "api/formats/main_line.h"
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

/* Makes the tree and the game agree, whichever of them the format has filled. */
static void complete(RecordReader *reader, const Format *format) {
    Record *record = reader->record;
    if (!format->builds_tree) {
        tree_add_start(&record->tree, &record->game.start);
        record_last_node(reader);
    } else if (reader->terms.use != USE_TREE) {
        main_line_read(reader);
    }
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        if (!facts_read(&record->facts, fact, &record->tree) && reader->terms.use != USE_TREE)
            warnings_add(&record->warnings, "The file's \"%s\" was cut to %d bytes.",
                         fact_names[fact], MAX_FACT_BYTES);
    if (record->has_undecoded_notes)
        warnings_add(&record->warnings,
                     "Some names or comments are not UTF-8, or not as declared, and could not be "
                     "read; declare the file's charset to keep them.");
    if (record->has_variations && reader->terms.use == USE_MAIN_LINE)
        warnings_add(&record->warnings, "The file has variations; only its main line was used.");
}

static void refuse_file(const Collection *collection, RecordReader *reader) {
    Charset charset = reader->terms.charset;
    if (charset.text[0] && !charset_is_known(charset)) record_refuse_charset(reader, charset);
    else if (!collection->format)
        record_fail(reader, 0,
                    "This is a binary file of another kind, or UTF-16 without a byte-order mark; "
                    "send " FORMATS_READ);
    else record_fail(reader, 0, "No game is in this file; send " FORMATS_READ);
}

bool collection_next(Collection *collection, Record *record) {
    RecordReader *reader = &collection->reader;
    record_free(record);
    record->number = collection->count + 1;
    record->line = reader->stream.line;
    record->rule = NO_RULE;
    record->game.start.size = reader->terms.size;
    reader->record = record;
    reader->tip = TREE_ROOT;
    reader->tip_ply = 0;
    reader->is_decoded = reader->stream.decoder.converter != NULL;
    unsigned shortages = memory_shortages();
    bool found = collection->format && collection->format->read(reader);
    if (found && !reader->is_passing_over) complete(reader, collection->format);
    problem_check_memory(&record->problem, shortages);
    if (!found && collection->count) return false;
    if (!found) refuse_file(collection, reader);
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
    collection->reader.seeks_later_game = number > 1;
    do collection->reader.is_passing_over = collection->count + 1 < number;
    while (collection_next(collection, record) && collection->count < number);
    if (!number) refuse_several(collection, record);
    if (collection->count >= number) return;
    record->problem.kind = PROBLEM_NONE;
    problem_set(&record->problem, PROBLEM_OUT_OF_RANGE, "/game",
                "\"game\" is %" PRId64 ", but the file has only %" PRId64 ".", number,
                collection->count);
}

bool collection_take(Collection *collection, int64_t only, Record *record) {
    if (!only) return collection_next(collection, record);
    if (collection->count) return false;
    collection_pick(collection, only, record);
    return true;
}
