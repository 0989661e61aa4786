#include "api/request.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "api/names.h"
#include "api/read_move_options.h"
#include "api/read_position.h"
#include "api/review.h"
#include "api/text.h"
#include "api/writer.h"

#define SHARED \
    "moves", "board", "record", "size", "rule", "to_play", "id", "time_ms", "nodes", "depth", "op"
#define MOVE_ONLY                                                                               \
    "engine", "clock", "time_control", "threads", "multipv", "allow", "avoid", "level", "seed", \
        "grids"
static const char *const move_fields[] = {SHARED, MOVE_ONLY, NULL};
static const char *const solve_fields[] = {SHARED, "mode", NULL};
static const char *const review_fields[] = {SHARED, "from_ply", NULL};
static const char *const batch_defaults[] = {SHARED, MOVE_ONLY, "mode", "from_ply", "format", NULL};

enum { DEFAULT_TIME_MS = 1000, DEFAULT_NODES = 100000 };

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

/* For the two fields that are needed before the rest can be checked. */
static const json_t *peek_field(const json_t *object, const json_t *query, const char *name) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)object, key, value)
        if (!json_is_null(value) && text_is(text_trim(span_of(key)), name)) return value;
    return query ? peek_field(query, NULL, name) : NULL;
}

static void copy_id(Request *request, const json_t *id) {
    double real = json_real_value(id);
    if (json_is_string(id)) write_span(&request->id, NULL, string_span(id));
    else if (json_is_integer(id)) write_integer(&request->id, NULL, json_integer_value(id));
    else if (json_is_real(id) && real == floor(real) && fabs(real) <= 0x1p53)
        write_integer(&request->id, NULL, (int64_t)real);
}

static void read_limits(const Fields *fields, const Envelope *envelope, Request *request) {
    Limits *limits = &request->limits;
    limits->has_time =
        field_number(fields, "time_ms", 0, envelope->settings->max_search_ms, &limits->time_ms);
    field_integer(fields, "nodes", 1, INT64_MAX, &limits->nodes);
    field_int(fields, "depth", 1, MAX_DEPTH, &limits->depth);
    if (limits->has_time || limits->nodes || limits->depth || field_value(fields, "clock")) return;
    if (envelope->in_batch || request->operation == OPERATION_REVIEW) limits->nodes = DEFAULT_NODES;
    else *limits = (Limits){.has_time = true, .time_ms = DEFAULT_TIME_MS};
}

static void read_review_options(const Fields *fields, const Settings *settings, Request *request) {
    if (!field_value(fields, "moves") && !field_value(fields, "record"))
        field_fail(fields, "moves", PROBLEM_MISSING_FIELD,
                   "or \"record\" is needed, since a review takes a whole game");
    request->from_ply = 1;
    field_int(fields, "from_ply", 1, INT32_MAX, &request->from_ply);
    int64_t share = (int64_t)fmax(1, settings->max_review_nodes / SEARCHES_PER_REVIEWED_MOVE /
                                         max_int(request->game.move_count, 1));
    Limits *limits = &request->limits;
    if (limits->nodes > share)
        request_warn(request,
                     "The cap on a review's work cut the limit to %" PRId64 " nodes a move.",
                     share);
    if (!limits->nodes || limits->nodes > share) limits->nodes = share;
}

static bool open_fields(Fields *fields, Request *request, const json_t *object,
                        const Envelope *envelope, Problem *problem) {
    static const char *const *const known[] = {move_fields, solve_fields, review_fields};
    const json_t *named = envelope->in_batch ? peek_field(object, envelope->query, "op") : NULL;
    int operation = json_is_string(named) ? name_index(operation_names, string_span(named))
                                          : (int)envelope->operation;
    request->operation = (Operation)max_int(operation, 0);
    Fields defaults;
    if (!fields_open(fields, object, "", operation < 0 ? batch_defaults : known[operation],
                     problem))
        return false;
    if (envelope->query &&
        fields_open(&defaults, envelope->query, "",
                    envelope->in_batch ? batch_defaults : fields->known, problem))
        fields_add_defaults(fields, &defaults);
    if (field_choice(fields, "op", operation_names, &operation) &&
        (Operation)operation != request->operation)
        field_fail(fields, "op", PROBLEM_CONTRADICTION, "is %s here; leave it out",
                   operation_names[request->operation]);
    if (field_value(fields, "id") && !request->id.length)
        field_fail(fields, "id", PROBLEM_UNREADABLE_VALUE,
                   "must be a string or an integer of up to 63 bits");
    return !problem->kind;
}

/* Takes `object`, which may be NULL after a problem. */
static bool read_object(Request *request, json_t *object, const Envelope *envelope,
                        Problem *problem) {
    memset(request, 0, offsetof(Request, game));
    copy_id(request, peek_field(object, envelope->query, "id"));
    if (!object) problem_out_of_memory(problem);
    Fields fields;
    if (!problem->kind && open_fields(&fields, request, object, envelope, problem) &&
        read_position(&fields, envelope->in_batch, request)) {
        int mode = SOLVE_FOURS;
        field_choice(&fields, "mode", solve_mode_names, &mode);
        request->solve_mode = (SolveMode)mode;
        read_limits(&fields, envelope, request);
        if (request->operation == OPERATION_MOVE)
            read_move_options(&fields, envelope->settings, request);
        if (request->operation == OPERATION_REVIEW)
            read_review_options(&fields, envelope->settings, request);
    }
    json_decref(object);
    return !problem->kind;
}

/* The text is not checked for UTF-8: a game file's comments may be in any encoding. */
static json_t *object_with(const char *name, Span text) {
    return json_pack("{so}", name, json_stringn_nocheck(text.data, text.length));
}

bool request_read(Request *request, Span body, const Envelope *envelope, Problem *problem) {
    Buffer storage = {0};
    Span text = text_decode(body, &storage), trimmed = text_trim(text);
    json_t *object = NULL;
    if (!trimmed.length)
        problem_set(problem, PROBLEM_EMPTY_BODY, NULL,
                    "Send a JSON request, such as {\"moves\":\"h8i9\"}, or a game file.");
    else
        object = trimmed.data[0] == '{' ? json_input_parse(trimmed, problem)
                                        : object_with("record", text);
    buffer_free(&storage);
    return read_object(request, object, envelope, problem);
}

bool request_read_batch_item(Request *request, Span text, bool is_moves, const Envelope *envelope,
                             Problem *problem) {
    return read_object(request,
                       is_moves ? object_with("moves", text) : json_input_parse(text, problem),
                       envelope, problem);
}

bool request_check_batch_defaults(const Envelope *envelope, bool *lines_are_moves,
                                  Problem *problem) {
    static const char *const formats[] = {"json", "moves", "ndjson", "jsonl", NULL};
    Fields defaults;
    int choice = 0;
    if (!envelope->query || !fields_open(&defaults, envelope->query, "", batch_defaults, problem))
        return !problem->kind;
    *lines_are_moves = field_choice(&defaults, "format", formats, &choice) && choice == 1;
    field_choice(&defaults, "op", operation_names, &choice);
    /* A default that no line could use is refused once, here. What depends on the line is not. */
    for (int operation = 0; operation_names[operation] && !problem->kind; operation++) {
        Request request;
        Problem found = {0};
        read_object(&request, json_pack("{ss}", "op", operation_names[operation]), envelope,
                    &found);
        request_free(&request);
        if (found.kind == PROBLEM_UNREADABLE_VALUE ||
            (found.kind == PROBLEM_OUT_OF_RANGE && strcmp(found.field, "/allow") != 0 &&
             strcmp(found.field, "/avoid") != 0))
            *problem = found;
    }
    return !problem->kind;
}
