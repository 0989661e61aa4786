#include "api/request.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/names.h"
#include "api/read_move_options.h"
#include "api/read_position.h"
#include "api/text.h"
#include "api/writer.h"
#include "engine/search/search.h"

enum { DEFAULT_TIME_MS = 1000 };

#define SHARED_FIELDS "moves", "board", "size", "rule", "to_play", "id", "time_ms", "nodes", "depth"
static const char *const *const known_fields[] = {
    [OPERATION_MOVE] =
        (const char *const[]){SHARED_FIELDS, "engine", "clock", "time_control", "threads",
                              "multipv", "allow", "avoid", "level", "seed", "grids", NULL},
    [OPERATION_SOLVE] = (const char *const[]){SHARED_FIELDS, "mode", NULL},
};

void request_warn(Request *request, const char *format, ...) {
    char sentence[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    write_string(&request->warnings, NULL, sentence);
}

void request_free(Request *request) {
    buffer_free(&request->id);
    buffer_free(&request->warnings);
}

/* Runs before any check, so that an error can carry the id too. */
static void copy_id(Request *request, const json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)object, key, value) {
        if (request->id.length || !text_is(text_trim(span_of(key)), "id")) continue;
        double real = json_real_value(value);
        if (json_is_string(value)) write_span(&request->id, NULL, string_span(value));
        else if (json_is_integer(value))
            write_integer(&request->id, NULL, json_integer_value(value));
        else if (json_is_real(value) && real == floor(real) && fabs(real) <= 0x1p53)
            write_integer(&request->id, NULL, (int64_t)real);
    }
}

static void read_limits(const Fields *fields, const Settings *settings, Limits *limits) {
    limits->has_time =
        field_number(fields, "time_ms", 0, settings->max_search_ms, &limits->time_ms);
    field_integer(fields, "nodes", 1, INT64_MAX, &limits->nodes);
    field_int(fields, "depth", 1, MAX_DEPTH, &limits->depth);
}

static bool read_object(Request *request, const json_t *object, const Envelope *envelope,
                        Problem *problem) {
    const Settings *settings = envelope->settings;
    const json_t *query = envelope->query;
    const char *const *known = known_fields[request->operation];
    Fields fields, defaults;
    if (!fields_open(&fields, object, "", known, problem)) return false;
    if (query && fields_open(&defaults, query, "", known, problem))
        fields_add_defaults(&fields, &defaults);
    if (field_value(&fields, "id") && !request->id.length)
        field_fail(&fields, "id", PROBLEM_UNREADABLE_VALUE,
                   "must be a string or an integer of up to 63 bits");
    if (!read_position(&fields, request)) return false;
    Limits *limits = &request->limits;
    read_limits(&fields, settings, limits);
    int mode = SOLVE_FOURS;
    field_choice(&fields, "mode", solve_mode_names, &mode);
    request->solve_mode = (SolveMode)mode;
    if (request->operation == OPERATION_MOVE) read_move_options(&fields, settings, request);
    if (!limits->has_time && !limits->nodes && !limits->depth && !request->timing.given)
        *limits = (Limits){.has_time = true, .time_ms = DEFAULT_TIME_MS};
    return !problem->kind;
}

bool request_read(Request *request, Span body, const Envelope *envelope, Problem *problem) {
    memset(request, 0, offsetof(Request, game));
    request->operation = envelope->operation;
    Buffer storage = {0};
    Span text = text_trim(text_decode(body, &storage));
    json_t *object = NULL;
    if (text.length) object = json_input_parse(text, problem);
    else
        problem_set(problem, PROBLEM_EMPTY_BODY, NULL,
                    "Send a JSON request, such as {\"moves\":\"h8i9\"}.");
    copy_id(request, object);
    if (!json_object_get(object, "id") || json_is_null(json_object_get(object, "id")))
        copy_id(request, envelope->query);
    if (!problem->kind) read_object(request, object, envelope, problem);
    json_decref(object);
    buffer_free(&storage);
    return !problem->kind;
}
