#include "api/request/fields.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "api/names.h"
#include "api/text/text.h"

Path path_to_key(const char *parent, const char *key) {
    Path path = {0};
    size_t used = strnlen(parent, sizeof path.text / 2);
    memcpy(path.text, parent, used);
    path.text[used++] = '/';
    for (; *key && used + 2 < sizeof path.text; key++) {
        bool escaped = *key == '/' || *key == '~';
        if (escaped) path.text[used++] = '~';
        path.text[used++] = (char)(escaped ? '0' + (*key == '/') : *key);
    }
    return path;
}

Path path_to_index(const char *parent, size_t index) {
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", index);
    return path_to_key(parent, digits);
}

/* "/clock/overtime" reads better as "clock.overtime". */
static Path dotted(const char *pointer) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s", pointer + (pointer[0] == '/'));
    for (char *slash; (slash = strchr(path.text, '/'));) *slash = '.';
    return path;
}

bool field_fail(const Fields *fields, const char *name, ProblemKind kind, const char *format, ...) {
    char message[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Path path = path_to_key(fields->path.text, name);
    return problem_set(fields->problem, kind, path.text, "\"%s\" %s.", dotted(path.text).text,
                       message);
}

static const char *nearest_name(const char *const *known, Span key) {
    const char *nearest = known[0];
    int least = INT_MAX;
    for (; *known; known++) {
        /* "time_left" is nearer to "time_left_ms" than counting letters would say. */
        bool extends = key.length > 2 && text_starts_with(span_of(*known), text_excerpt(key).text);
        int distance = 2 * text_edit_distance(key, *known) / (extends ? 4 : 1);
        if (distance < least) {
            least = distance;
            nearest = *known;
        }
    }
    return nearest;
}

static bool refuse_key(const Fields *fields, const char *key) {
    Excerpt shown = text_excerpt(span_of(key));
    return problem_set(fields->problem, PROBLEM_UNKNOWN_FIELD,
                       path_to_key(fields->path.text, shown.text).text,
                       "There is no field \"%s\" here; the nearest is \"%s\".", shown.text,
                       nearest_name(fields->known, text_trim(span_of(key))));
}

static void open_empty(Fields *fields, const char *path, const char *const *known,
                       Problem *problem) {
    fields->known = known;
    fields->problem = problem;
    fields->own_count = fields->count = 0;
    fields->path = (Path){0};
    memcpy(fields->path.text, path, strnlen(path, sizeof fields->path.text - 1));
}

bool fields_open(Fields *fields, const json_t *object, const char *path, const char *const *known,
                 Problem *problem) {
    open_empty(fields, path, known, problem);
    if (!json_is_object(object))
        return problem_set(problem, PROBLEM_UNREADABLE_VALUE, path,
                           "\"%s\" must be an object, with fields such as \"%s\".",
                           dotted(path).text, known[0]);
    uint64_t seen = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)object, key, value) {
        int index = name_index(known, span_of(key));
        if (index < 0) return refuse_key(fields, key);
        if ((seen >> index) & 1)
            return field_fail(fields, known[index], PROBLEM_REPEATED_FIELD,
                              "is given twice; keep one");
        seen |= UINT64_C(1) << index;
        if (json_is_null(value)) continue;
        fields->given[fields->count].name = known[index];
        fields->given[fields->count++].value = value;
    }
    fields->own_count = fields->count;
    return true;
}

bool fields_open_bare(Fields *fields, const char *name, Span text, const char *const *known,
                      Problem *problem) {
    open_empty(fields, "", known, problem);
    if (name_index(known, span_of(name)) < 0) return refuse_key(fields, name);
    fields->bare_text = text;
    fields->given[0].name = name;
    fields->given[0].value = NULL;
    fields->own_count = fields->count = 1;
    return true;
}

bool fields_open_child(Fields *child, const Fields *parent, const char *name,
                       const char *const *known) {
    const json_t *value = field_value(parent, name);
    return value && fields_open(child, value, path_to_key(parent->path.text, name).text, known,
                                parent->problem);
}

void fields_add_defaults(Fields *fields, const Fields *defaults) {
    for (int i = 0; i < defaults->count; i++) {
        const char *name = defaults->given[i].name;
        if (!field_is_given(fields, name) && name_index(fields->known, span_of(name)) >= 0)
            fields->given[fields->count++] = defaults->given[i];
    }
}

/* Its index in `given`, or -1. */
static int find_field(const Fields *fields, const char *name) {
    for (int i = 0; i < fields->count; i++)
        if (strcmp(fields->given[i].name, name) == 0) return i;
    return -1;
}

bool field_is_given(const Fields *fields, const char *name) {
    return find_field(fields, name) >= 0;
}

bool field_text(const Fields *fields, const char *name, Span *text) {
    int index = find_field(fields, name);
    if (index < 0) return false;
    const json_t *value = fields->given[index].value;
    if (value && !json_is_string(value)) return false;
    *text = value ? string_span(value) : fields->bare_text;
    return true;
}

const json_t *field_value(const Fields *fields, const char *name) {
    int index = find_field(fields, name);
    return index < 0 ? NULL : fields->given[index].value;
}

bool field_is_default(const Fields *fields, const char *name) {
    return find_field(fields, name) >= fields->own_count;
}

static bool read_number(const Fields *fields, const char *name, double *number) {
    const json_t *value = field_value(fields, name);
    if (!value) return false;
    *number = json_number_value(value);
    if (json_is_number(value) ||
        (json_is_string(value) && text_to_number(string_span(value), number)))
        return true;
    return field_fail(fields, name, PROBLEM_UNREADABLE_VALUE, "must be a number");
}

bool field_number(const Fields *fields, const char *name, double low, double high, double *out) {
    double number = 0;
    if (!read_number(fields, name, &number)) return false;
    if (number < low || number > high)
        return field_fail(fields, name, PROBLEM_OUT_OF_RANGE,
                          "must be from %.15g to %.15g, not %.15g", low, high, number);
    *out = number;
    return true;
}

bool field_integer(const Fields *fields, const char *name, int64_t low, int64_t high,
                   int64_t *out) {
    double number = 0;
    if (!read_number(fields, name, &number)) return false;
    const json_t *value = field_value(fields, name);
    /* A double holds whole numbers exactly only up to 2^53. */
    bool whole = json_is_integer(value) || (number == floor(number) && fabs(number) <= 0x1p53);
    int64_t integer = json_is_integer(value) ? json_integer_value(value)
                      : whole                ? (int64_t)number
                                             : 0;
    if (!whole || integer < low || integer > high)
        return field_fail(fields, name, PROBLEM_OUT_OF_RANGE,
                          "must be a whole number from %" PRId64 " to %" PRId64 ", not %.15g", low,
                          high, number);
    *out = integer;
    return true;
}

bool field_int(const Fields *fields, const char *name, int low, int high, int *out) {
    int64_t integer = 0;
    if (!field_integer(fields, name, low, high, &integer)) return false;
    *out = (int)integer;
    return true;
}

bool field_bool(const Fields *fields, const char *name, bool *out) {
    static const char *const words[] = {"false", "true", NULL};
    const json_t *value = field_value(fields, name);
    if (!value) return false;
    int truth = json_is_boolean(value)  ? json_is_true(value)
                : json_is_string(value) ? name_index(words, string_span(value))
                                        : -1;
    if (truth < 0)
        return field_fail(fields, name, PROBLEM_UNREADABLE_VALUE, "must be true or false");
    *out = truth;
    return true;
}

bool field_choice(const Fields *fields, const char *name, const char *const *choices, int *out) {
    const json_t *value = field_value(fields, name);
    if (!value) return false;
    if (!json_is_string(value))
        return field_fail(fields, name, PROBLEM_UNREADABLE_VALUE, "must be one of the words %s",
                          name_list(choices).text);
    int index = name_index(choices, string_span(value));
    if (index < 0)
        return field_fail(fields, name, PROBLEM_OUT_OF_RANGE, "must be %s, not \"%s\"",
                          name_list(choices).text, text_excerpt(string_span(value)).text);
    *out = index;
    return true;
}
