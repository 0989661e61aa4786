#include "api/request/json_input.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/memory/budget.h"
#include "api/settings.h"
#include "api/text/text.h"

enum { ORDINARY_COST = 256 << 10 };

static _Thread_local bool is_parsing, ran_out;

/* jansson's parser overlooks a failure to grow its token, and would then read past the token's
 * end. So after one failure, all else fails too. */
static void *allocate(size_t bytes) {
    void *block = is_parsing && ran_out ? NULL : malloc(bytes);
    if (!block) memory_note_shortage();
    ran_out |= !block;
    return block;
}

void json_input_set_up(void) {
    json_object_seed(0);
    json_set_alloc_funcs(allocate, free);
}

static bool refuse_size(Problem *problem) {
    return problem_set(
        problem, PROBLEM_TOO_LARGE, NULL,
        "A JSON request may be at most %d bytes, or %d with a game file in \"record\".",
        MAX_REQUEST_BYTES, MAX_FILE_BYTES);
}

static bool is_fit_to_parse(JsonOutline outline, Problem *problem) {
    if (outline.first_nul)
        return problem_set(
            problem, PROBLEM_MALFORMED_JSON, NULL,
            "The JSON has a NUL at byte %zu; send UTF-8, or UTF-16 with a byte-order mark.",
            outline.first_nul);
    if (outline.depth > MAX_JSON_NESTING)
        return problem_set(problem, PROBLEM_MALFORMED_JSON, NULL,
                           "The JSON is nested more than %d deep, which no request needs.",
                           MAX_JSON_NESTING);
    /* Only one string may make a request large. */
    bool fits = outline.length <= MAX_FILE_BYTES &&
                outline.length - outline.longest_string <= MAX_REQUEST_BYTES;
    return fits || refuse_size(problem);
}

/* jansson stops just past the second key's closing quote. */
static void report_repeated_key(Span text, size_t end, Problem *problem) {
    size_t close = end && end <= text.length ? end - 1 : 0, open = close;
    while (open > 0 && text.data[open - 1] != '"') open--;
    problem_set(problem, PROBLEM_REPEATED_FIELD, NULL, "The field \"%s\" is given twice; keep one.",
                text_excerpt((Span){text.data + open, close - open}).text);
}

static json_t *parse(Span text, Problem *problem) {
    json_error_t error;
    size_t flags = 0;
    json_t *root = json_input_load(text, JSON_REJECT_DUPLICATES, &error);
    if (!root && json_error_code(&error) == json_error_numeric_overflow) {
        /* As a real, a huge integer reaches its field's own range check. */
        flags |= JSON_DECODE_INT_AS_REAL;
        root = json_input_load(text, flags | JSON_REJECT_DUPLICATES, &error);
    }
    if (!root && json_error_code(&error) == json_error_duplicate_key) {
        report_repeated_key(text, (size_t)error.position, problem);
        return json_input_load(text, flags, NULL);
    }
    if (!root && !ran_out)
        problem_set(problem, PROBLEM_MALFORMED_JSON, NULL,
                    "Correct the JSON at line %d, column %d: %s.", error.line, error.column,
                    error.text);
    return root;
}

static bool has_only_a_large_record(json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    bool has_record = false;
    json_object_foreach (object, key, value) {
        if (text_is(text_trim(span_of(key)), "record")) has_record = true;
        else if (json_string_length(value) > MAX_REQUEST_BYTES) return false;
    }
    return has_record;
}

json_t *json_input_load(Span text, size_t flags, json_error_t *error) {
    is_parsing = true;
    ran_out = false;
    json_t *value = json_loadb(text.data, text.length, flags | JSON_ALLOW_NUL, error);
    is_parsing = false;
    return value;
}

json_t *json_input_parse(Span text, JsonOutline outline, size_t *claimed, Problem *problem) {
    size_t cost = outline.cost;
    *claimed = 0;
    if (!is_fit_to_parse(outline, problem)) return NULL;
    if (!memory_claim(cost, cost > ORDINARY_COST ? NEED_LARGE_SEARCH : NEED_SMALL_BUFFER)) {
        problem_out_of_memory(problem);
        return NULL;
    }
    *claimed = cost;
    json_t *root = parse(text, problem);
    if (ran_out) problem_out_of_memory(problem);
    if (!root || text.length <= MAX_REQUEST_BYTES || has_only_a_large_record(root)) return root;
    refuse_size(problem);
    json_decref(root);
    return NULL;
}
