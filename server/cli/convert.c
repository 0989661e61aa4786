/* gomokud convert: /v1/convert of every game in some files and folders. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/memory/budget.h"
#include "api/operations/convert.h"
#include "api/reports/report.h"
#include "server/cli/commands.h"
#include "server/cli/game_files.h"
#include "server/cli/output.h"
#include "server/message.h"

static void tell(Span place, const char *sentence) {
    message_print("%.*s%s%s", (int)place.length, place.data, place.length ? ": " : "", sentence);
}

static void tell_all(Span place, const Warnings *warnings) {
    for (const char *warning = NULL; (warning = warnings_next(warnings, warning));)
        tell(place, warning);
}

static bool flush(Buffer *out) {
    Written written = out->failed ? (Written){.error = ENOMEM}
                                  : output_print(buffer_span(out), isatty(STDOUT_FILENO));
    if (written.error) message_print("cannot write the output: %s", strerror(written.error));
    out->length = 0;
    return written.is_whole;
}

static void convert_entry(Conversion *conversion, Entry *entry) {
    Record *record = &entry->record;
    Buffer place = {0};
    bool is_a_game = entry->format == FORMAT_RECORD;
    if (!entry->is_alone)
        place_describe(&place, &(Place){.game_number = is_a_game ? record->number : 0,
                                        .file = entry->file.length ? entry->file.data : NULL});
    if (!is_a_game) {
        problem_set(&entry->problem, PROBLEM_UNREADABLE_RECORD, NULL,
                    "This is JSON, but not a tree, which has \"games\"; send " FORMATS_READ ".");
        record->problem = entry->problem;
    }
    conversion_add(conversion, record, buffer_span(&place));
    if (record->problem.kind) tell(buffer_span(&place), record->problem.detail);
    else tell_all(buffer_span(&place), &record->warnings);
    record_free(record);
    buffer_free(&place);
}

static bool convert_files(Conversion *conversion, const Options *options) {
    BatchTerms terms = {FORMAT_RECORD, conversion->terms, .game = conversion->only};
    Feed feed = game_files_open(options->paths, options->path_count, &terms);
    Entry entry = {0};
    Warnings late = {0};
    bool is_written = feed.state;
    while (is_written && feed.next(feed.state, &entry)) {
        convert_entry(conversion, &entry);
        is_written = flush(&conversion->out);
    }
    entry_free(&entry);
    if (feed.state) feed.close(feed.state);
    if (is_written) conversion_finish(conversion, &late);
    tell_all(span_of(""), &late);
    buffer_free(&late.sentences);
    if (memory_shortages()) message_print("memory ran out");
    else if (!conversion->converted && !conversion->failed) message_print("no games were found");
    return is_written && !memory_shortages() && flush(&conversion->out);
}

int command_convert(const Options *options) {
    Problem problem = {0};
    Conversion conversion = {.terms = options_file_terms(options)};
    if (!json_object_get(options->query, "to"))
        problem_set(&problem, PROBLEM_MISSING_FIELD, NULL, "convert needs --to sgf, lib or json");
    else if (conversion_open(&conversion, NULL, options->query, NULL, &problem) &&
             conversion.form == FORM_LIB && isatty(STDOUT_FILENO))
        problem_set(&problem, PROBLEM_CONTRADICTION, NULL,
                    "a library is binary; send it to a file, as in > NAME.lib");
    if (problem.kind) {
        message_print("%s", problem.detail);
        return EXIT_USAGE;
    }
    bool succeeded =
        convert_files(&conversion, options) && conversion.converted && !conversion.failed;
    conversion_free(&conversion);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
