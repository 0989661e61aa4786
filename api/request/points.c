#include "api/request/points.h"

#include <stdio.h>

#include "api/request/move_text.h"
#include "api/text/text.h"

typedef struct {
    int x, y;
    Excerpt written;
} GivenPoint;

static bool read_name(Span text, int size, GivenPoint *point) {
    text = text_trim(text);
    point->written = text_excerpt(text);
    return move_text_take_name(&text, size, &point->x, &point->y) && !text.length;
}

static bool read_coordinates(const json_t *value, const char *path, int size, GivenPoint *point,
                             Problem *problem) {
    static const char *const known[] = {"x", "y", "name", "kind", NULL}; /* as replies write them */
    enum { FAR = 1000000 };
    Fields fields;
    if (!fields_open(&fields, value, path, known, problem)) return false;
    bool has_x = field_int(&fields, "x", -FAR, FAR, &point->x);
    bool has_y = field_int(&fields, "y", -FAR, FAR, &point->y);
    const json_t *name = field_value(&fields, "name");
    if (has_x != has_y || (!has_x && !name))
        return field_fail(&fields, has_x ? "y" : "x", PROBLEM_MISSING_FIELD,
                          "is needed: a point has both x and y");
    snprintf(point->written.text, sizeof point->written.text, "x %d, y %d", point->x, point->y);
    if (!name) return true;
    GivenPoint named;
    if (!json_is_string(name) || !read_name(string_span(name), size, &named))
        return field_fail(&fields, "name", PROBLEM_UNREADABLE_VALUE,
                          "must be a point's name, such as h8");
    if (has_x && (named.x != point->x || named.y != point->y))
        return field_fail(
            &fields, "name", PROBLEM_CONTRADICTION,
            "is %s, which is not %s; names count rows from the bottom, y from the top",
            named.written.text, point->written.text);
    *point = named;
    return !problem->kind;
}

static bool read_point(const json_t *value, const char *list, size_t index, int size,
                       GivenPoint *point, Problem *problem) {
    if (json_is_string(value) && read_name(string_span(value), size, point)) return true;
    Path path = path_to_index(list, index);
    if (json_is_object(value)) return read_coordinates(value, path.text, size, point, problem);
    const char *why = json_is_array(value) ? "a bare pair could be row first" : "it is not a point";
    return problem_set(
        problem, PROBLEM_UNREADABLE_VALUE, path.text,
        "Item %zu of \"%s\"%s%s cannot be read, as %s; write \"j9\" or {\"x\":9,\"y\":6}.",
        index + 1, list + 1, point->written.text[0] ? ", " : "", point->written.text, why);
}

static bool is_pass(const json_t *value) {
    if (json_is_object(value) && !json_is_number(json_object_get(value, "x")) &&
        !json_is_number(json_object_get(value, "y")))
        value = json_object_get(value, "name");
    return json_is_string(value) && text_is(text_trim(string_span(value)), "pass");
}

bool read_moves(const json_t *moves, const char *path, Game *game, Problem *problem) {
    Origin origin = {.field = path, .problem = problem};
    if (json_is_string(moves)) return move_text_read(string_span(moves), game, origin);
    if (!json_is_array(moves))
        return problem_set(problem, PROBLEM_UNREADABLE_VALUE, origin.field,
                           "\"%s\" must be a string such as \"h8i9\", or an array of points.",
                           path + 1);
    for (size_t i = 0; i < json_array_size(moves) && !problem->kind; i++) {
        const json_t *move = json_array_get(moves, i);
        GivenPoint point = {0};
        if (is_pass(move)) game_add_move(game, PASS, origin);
        else if (read_point(move, origin.field, i, game->start.size, &point, problem))
            game_add_stone(game, point.x, point.y, span_of(point.written.text), origin);
    }
    return !problem->kind;
}

static bool add_point(const Fields *fields, const char *name, int size, const GivenPoint *point,
                      PointSet *points) {
    if (point->x < 0 || point->y < 0 || point->x >= size || point->y >= size)
        return field_fail(fields, name, PROBLEM_OUT_OF_RANGE,
                          "has a point (%s) off the %dx%d board", point->written.text, size, size);
    set_add(points, point_at(point->x, point->y));
    return true;
}

static bool add_named_points(const Fields *fields, const char *name, int size, Span text,
                             PointSet *points) {
    while ((text = move_text_skip_separators(text)).length) {
        Span start = text;
        GivenPoint point;
        if (!move_text_take_name(&text, size, &point.x, &point.y))
            return field_fail(fields, name, PROBLEM_UNREADABLE_VALUE,
                              "has \"%s\" where a point such as h8 belongs",
                              text_excerpt(text).text);
        point.written = text_excerpt((Span){start.data, start.length - text.length});
        if (!add_point(fields, name, size, &point, points)) return false;
    }
    return true;
}

bool field_points(const Fields *fields, const char *name, int size, PointSet *points) {
    const json_t *list = field_value(fields, name);
    if (!list) return false;
    *points = (PointSet){0};
    if (json_is_string(list))
        return add_named_points(fields, name, size, string_span(list), points);
    if (!json_is_array(list))
        return field_fail(fields, name, PROBLEM_UNREADABLE_VALUE,
                          "must be a list of points, such as [\"h8\",\"j9\"]");
    Path path = path_to_key(fields->path.text, name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        GivenPoint point = {0};
        if (!read_point(json_array_get(list, i), path.text, i, size, &point, fields->problem) ||
            !add_point(fields, name, size, &point, points))
            return false;
    }
    return true;
}
