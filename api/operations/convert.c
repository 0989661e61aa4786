#include "api/operations/convert.h"

#include <inttypes.h>
#include <stdio.h>

#include "api/formats/json_tree.h"
#include "api/formats/record_field.h"
#include "api/formats/renlib.h"
#include "api/memory/budget.h"
#include "api/names.h"
#include "api/operations/read.h"
#include "api/reports/json_tree_writer.h"
#include "api/reports/library_writer.h"
#include "api/reports/sgf_writer.h"
#include "api/text/text.h"
#include "api/text/writer.h"
#include "api/version.h"

enum { MOST_WARNINGS = 5 }; /* they must fit in a reply's headers */

const char *const form_names[] = {"json", "sgf", "lib", NULL};
const char *const form_media_types[] = {"application/json", SGF_MEDIA_TYPE, RENLIB_MEDIA_TYPE,
                                        NULL};

static void read_output_charset(Conversion *conversion, const Fields *fields) {
    Span name = span_of("");
    if (!field_is_given(fields, "output_charset")) return;
    field_text(fields, "output_charset", &name);
    conversion->output_charset = charset_named(name);
    iconv_t encoder = encoder_open(conversion->output_charset);
    if (encoder) iconv_close(encoder);
    else
        field_fail(fields, "output_charset", PROBLEM_UNREADABLE_VALUE,
                   "is \"%s\", which is not a known charset that includes ASCII",
                   conversion->output_charset.text);
    if (conversion->form != FORM_LIB)
        field_fail(fields, "output_charset", PROBLEM_CONTRADICTION,
                   "is only for lib, since SGF and JSON are written in UTF-8");
}

static void read_text(const Fields *fields, Span *text) {
    bool has_record = field_is_given(fields, "record"), has_moves = field_is_given(fields, "moves");
    if (has_record && has_moves)
        field_fail(fields, "record", PROBLEM_CONTRADICTION,
                   "and \"moves\" both give a game; send one");
    else if (!field_text(fields, has_moves ? "moves" : "record", text))
        field_fail(fields, has_moves ? "moves" : "record",
                   has_record || has_moves ? PROBLEM_UNREADABLE_VALUE : PROBLEM_MISSING_FIELD,
                   "must be a string: the text of a game file");
}

bool conversion_open(Conversion *conversion, const json_t *request, const json_t *query, Span *text,
                     Problem *problem) {
    static const char *const known[] = {"record", "moves",          "to", "game", "size",
                                        "rule",   "output_charset", NULL};
    enum { FIELDS_OF_TEXT = 2 };
    Fields fields = {known, .problem = problem}, defaults;
    if (request && !fields_open(&fields, request, "", known, problem)) return false;
    if (query && fields_open(&defaults, query, "", known + FIELDS_OF_TEXT, problem))
        fields_add_defaults(&fields, &defaults);
    int form = (int)conversion->form;
    field_choice(&fields, "to", form_names, &form);
    conversion->form = (TreeForm)form;
    conversion->terms = read_file_terms(&fields, conversion->terms);
    conversion->terms.use = USE_TREE;
    conversion->only = read_game_number(&fields);
    conversion->rule = NO_RULE;
    field_choice(&fields, "rule", rule_names, &conversion->rule);
    read_output_charset(conversion, &fields);
    if (request) read_text(&fields, text);
    return !problem->kind;
}

static void warn(Conversion *conversion, Span place, const char *sentence) {
    if (conversion->warning_count++ < MOST_WARNINGS)
        warnings_add(&conversion->warnings, "%.*s%s%s", (int)place.length, place.data,
                     place.length ? ": " : "", sentence);
}

static void begin_json_game(Conversion *conversion) {
    bool is_first = !conversion->converted && !(conversion->keeps_places && conversion->failed);
    if (is_first)
        buffer_printf(&conversion->out, "{\"tree_version\":%d,\"games\":[", JSON_TREE_VERSION);
    buffer_append_text(&conversion->out, is_first ? "\n" : ",\n");
}

static void write_stand_in(Conversion *conversion, const Problem *problem, Span place) {
    Buffer *out = &conversion->out;
    if (conversion->form == FORM_SGF) sgf_write_failure(out, place, problem->detail);
    if (conversion->form != FORM_JSON) return;
    begin_json_game(conversion);
    write_open_object(out, NULL);
    problem_write(out, "error", problem, span_of(""));
    write_close_object(out);
}

static void add_to_library(Conversion *conversion, Record *record, int rule) {
    int size = record->game.start.size;
    uint64_t nodes =
        (uint64_t)tree_count(&conversion->library.tree) + tree_count(&record->tree) - 2;
    if (size != RENLIB_SIZE)
        problem_set(&record->problem, PROBLEM_OUT_OF_RANGE, "/record",
                    "The board is %dx%d, and RenLib holds only 15x15; use SGF.", size, size);
    else if (tree_fits(&conversion->terms, nodes, &record->problem))
        library_add(&conversion->library, &record->tree, rule);
}

static void write_game(Conversion *conversion, Record *record) {
    int size = record->game.start.size, rule = NO_RULE;
    if (conversion->rule != NO_RULE || record->rule != NO_RULE) {
        settle_rule(record, conversion->rule);
        rule = (int)record->game.start.rule;
    }
    if (conversion->form == FORM_SGF) {
        if (tree_has_controls(&record->tree))
            warnings_add(&record->warnings,
                         "Control characters in the text were written as U+FFFD, "
                         "since a terminal would obey them; JSON keeps them.");
        sgf_write(&conversion->out, &record->tree, size, rule);
    } else if (conversion->form == FORM_LIB) {
        add_to_library(conversion, record, rule);
    } else {
        begin_json_game(conversion);
        json_tree_write(&conversion->out, &record->tree, size, rule);
    }
}

void conversion_add(Conversion *conversion, Record *record, Span place) {
    if (!record->problem.kind) write_game(conversion, record);
    if (!record->problem.kind) {
        conversion->converted++;
        for (const char *warning = NULL; (warning = warnings_next(&record->warnings, warning));)
            warn(conversion, place, warning);
        return;
    }
    char sentence[sizeof record->problem.detail + 32];
    snprintf(sentence, sizeof sentence, "The game was left out. %s", record->problem.detail);
    warn(conversion, place, sentence);
    if (conversion->keeps_places) write_stand_in(conversion, &record->problem, place);
    if (!conversion->failed++) conversion->first_failure = record->problem;
}

void conversion_finish(Conversion *conversion, Warnings *late) {
    Buffer *out = &conversion->out;
    if (!conversion->converted) return;
    if (conversion->warning_count > MOST_WARNINGS)
        warnings_add(&conversion->warnings,
                     "There are %" PRId64 " more warnings. In all, %" PRId64
                     " game(s) were left out.",
                     conversion->warning_count - MOST_WARNINGS, conversion->failed);
    if (conversion->form == FORM_LIB) {
        if (conversion->converted > 1)
            warnings_add(late, "A library is one tree, so the %" PRId64 " games were merged.",
                         conversion->converted);
        library_write(out, &conversion->library, conversion->output_charset, late);
    } else if (conversion->form == FORM_JSON) {
        buffer_append_text(out, "\n],\"version\":\"" GOMOKUD_VERSION "\"");
        warnings_write(out, &conversion->warnings);
        buffer_append_text(out, "}\n");
    }
}

void conversion_free(Conversion *conversion) {
    tree_free(&conversion->library.tree);
    buffer_free(&conversion->warnings.sentences);
    buffer_free(&conversion->out);
}

static void convert_file(Conversion *conversion, Span bytes, bool (*should_stop)(void *),
                         void *context, Problem *problem) {
    Collection collection = collection_open(stream_open(source_of(&bytes)), conversion->terms);
    Record record = {0};
    while (!conversion->out.failed && collection_take(&collection, conversion->only, &record)) {
        char place[32] = "";
        if (record.number > 1 || record.problem.kind)
            snprintf(place, sizeof place, "Game %" PRId64, record.number);
        conversion_add(conversion, &record, span_of(place));
        if (should_stop(context) && !problem_stopping(problem)) break;
    }
    record_free(&record);
    collection_close(&collection);
    if (!conversion->converted && !problem->kind) *problem = conversion->first_failure;
    if (!problem->kind) conversion_finish(conversion, &conversion->warnings);
}

bool conversion_run(Conversion *conversion, Span body, const json_t *query,
                    bool (*should_stop)(void *context), void *context, Problem *problem) {
    unsigned shortages = memory_shortages();
    Buffer storage = {0};
    Span text = text_trim(text_decode(body, &storage));
    size_t claimed = 0;
    json_t *request = NULL;
    if (!text.length) problem_set(problem, PROBLEM_EMPTY_BODY, NULL, "Send a game file.");
    if (request_is_json(text)) {
        request = json_input_parse(text, json_outline_of(text), &claimed, problem);
        conversion->terms.charset = (Charset){"UTF-8"};
    }
    buffer_free(&storage);
    if (!problem->kind && conversion_open(conversion, request, query, &body, problem))
        convert_file(conversion, body, should_stop, context, problem);
    json_decref(request);
    memory_release(claimed);
    return problem_check_memory(problem, shortages);
}
