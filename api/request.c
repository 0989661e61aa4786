#include "api/request.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/move_text.h"
#include "api/names.h"
#include "api/read_clock.h"
#include "api/read_points.h"
#include "api/read_position.h"
#include "api/text.h"
#include "api/writer.h"
#include "engine/board/referee.h"
#include "engine/clock/game_length.h"
#include "engine/search/search.h"

enum { DEFAULT_TIME_MS = 1000, ALL_GRIDS = (1 << GRID_NAME_COUNT) - 1 };

static const char *const move_fields[] = {
    "moves",  "board", "size",         "rule",  "to_play", "id",   "time_ms", "nodes", "depth",
    "engine", "clock", "time_control", "allow", "avoid",   "seed", "grids",   NULL};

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

static void add_grid(const Fields *fields, Span name, unsigned *grids) {
    int index = name_index(grid_names, name);
    if (index >= 0) *grids |= 1U << index;
    else
        field_fail(fields, "grids", PROBLEM_OUT_OF_RANGE, "has \"%s\"; the grids are %s",
                   text_excerpt(name).text, name_list(grid_names).text);
}

static unsigned read_grids(const Fields *fields) {
    const json_t *value = field_value(fields, "grids");
    Span text = json_is_string(value) ? text_trim(string_span(value)) : span_of("");
    if (!value || json_is_true(value) || text_is(text, "true")) return ALL_GRIDS;
    if (json_is_false(value) || text_is(text, "false")) return 0;
    unsigned grids = 0;
    bool readable = json_is_string(value) || json_is_array(value);
    while ((text = move_text_skip_separators(text)).length) {
        const char *comma = memchr(text.data, ',', text.length);
        Span name = {text.data, comma ? (size_t)(comma - text.data) : text.length};
        add_grid(fields, name, &grids);
        text = span_from(text, name.length);
    }
    for (size_t i = 0; readable && i < json_array_size(value); i++) {
        readable = json_is_string(json_array_get(value, i));
        if (readable) add_grid(fields, string_span(json_array_get(value, i)), &grids);
    }
    if (!readable)
        field_fail(fields, "grids", PROBLEM_UNREADABLE_VALUE,
                   "must be true, false or a list of names");
    return grids;
}

static void read_choices(const Fields *fields, Request *request) {
    const Position *position = &request->game.position;
    Board board;
    board_setup(&board, position);
    request->choices = referee_legal_moves(&board);
    PointSet listed;
    if (field_points(fields, "allow", position->size, &listed))
        set_intersect(&request->choices, &listed);
    const char *culprit = set_is_empty(&request->choices) ? "allow" : "avoid";
    if (field_points(fields, "avoid", position->size, &listed))
        set_subtract(&request->choices, &listed);
    if (request->game.outcome.status == STATUS_ONGOING && set_is_empty(&request->choices))
        field_fail(fields, culprit, PROBLEM_CONTRADICTION,
                   "leaves no legal move; let at least one stand");
}

static void read_move_options(const Fields *fields, const Settings *settings, Request *request) {
    int engine = ENGINE_SEARCH;
    field_choice(fields, "engine", engine_names, &engine);
    request->engine = (EngineKind)engine;
    request->timing.control = settings->time_control;
    request->timing.estimated_remaining_moves = game_remaining_moves(&request->game.position);
    read_clock(fields, &request->timing);
    read_choices(fields, request);
    field_integer(fields, "seed", INT64_MIN, INT64_MAX, &request->seed);
    request->grids = read_grids(fields);
}

static bool read_object(Request *request, const json_t *object, const json_t *query,
                        const Settings *settings, Problem *problem) {
    Fields fields, defaults;
    if (!fields_open(&fields, object, "", move_fields, problem)) return false;
    if (query && fields_open(&defaults, query, "", move_fields, problem))
        fields_add_defaults(&fields, &defaults);
    if (field_value(&fields, "id") && !request->id.length)
        field_fail(&fields, "id", PROBLEM_UNREADABLE_VALUE,
                   "must be a string or an integer of up to 63 bits");
    if (!read_position(&fields, request)) return false;
    Limits *limits = &request->limits;
    read_limits(&fields, settings, limits);
    read_move_options(&fields, settings, request);
    if (!limits->has_time && !limits->nodes && !limits->depth && !request->timing.given)
        *limits = (Limits){.has_time = true, .time_ms = DEFAULT_TIME_MS};
    return !problem->kind;
}

bool request_read(Request *request, Span body, const json_t *query, const Settings *settings,
                  Problem *problem) {
    memset(request, 0, offsetof(Request, game));
    Buffer storage = {0};
    Span text = text_trim(text_decode(body, &storage));
    json_t *object = NULL;
    if (text.length) object = json_input_parse(text, problem);
    else
        problem_set(problem, PROBLEM_EMPTY_BODY, NULL,
                    "Send a JSON request, such as {\"moves\":\"h8i9\"}.");
    copy_id(request, object);
    if (!json_object_get(object, "id") || json_is_null(json_object_get(object, "id")))
        copy_id(request, query);
    if (!problem->kind) read_object(request, object, query, settings, problem);
    json_decref(object);
    buffer_free(&storage);
    return !problem->kind;
}
