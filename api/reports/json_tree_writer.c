#include "api/reports/json_tree_writer.h"

#include <math.h>

#include "api/formats/json_tree.h"
#include "api/formats/record.h"
#include "api/memory/budget.h"
#include "api/names.h"
#include "api/text/text.h"
#include "api/text/writer.h"

typedef struct {
    Buffer *out;
    const Tree *tree;
    int size;
    Buffer text;
} JsonTree;

static void write_text(JsonTree *json, const char *key, NodeId node, const char *name) {
    json->text.length = 0;
    tree_append_text(json->tree, node, name, &json->text);
    write_span(json->out, key, buffer_span(&json->text));
}

static void write_point(const JsonTree *json, const char *key, Point point) {
    write_string(json->out, key, point_name(point, json->size).text);
}

static bool is_area(Span value, int size) {
    Rectangle area;
    return value_rectangle(value, &area) && area.right < size && area.bottom < size;
}

static bool is_label(Span value, int size) {
    Span text;
    return point_is_on_board(value_label(value, &text), size);
}

static bool all_fit(const JsonTree *json, Property property, bool (*fits)(Span, int)) {
    for (Value value = tree_first_value(json->tree, property); value;
         value = tree_next_value(json->tree, property, value))
        if (!fits(tree_value(json->tree, value), json->size)) return false;
    return true;
}

/* A point that the rectangles cover twice is listed once, so the list cannot outgrow the board. */
static void write_points(const JsonTree *json, const char *key, Property property) {
    PointSet listed = {0};
    write_open_array(json->out, key);
    for (Value value = tree_first_value(json->tree, property); value;
         value = tree_next_value(json->tree, property, value)) {
        Rectangle area;
        value_rectangle(tree_value(json->tree, value), &area);
        for (int y = area.top; y <= area.bottom; y++) {
            for (int x = area.left; x <= area.right; x++) {
                if (!set_has(&listed, point_at(x, y))) write_point(json, NULL, point_at(x, y));
                set_add(&listed, point_at(x, y));
            }
        }
    }
    write_close_array(json->out);
}

static void write_labels(JsonTree *json, Property property) {
    write_open_array(json->out, "labels");
    for (Value value = tree_first_value(json->tree, property); value;
         value = tree_next_value(json->tree, property, value)) {
        Span written = {0};
        write_open_object(json->out, NULL);
        write_point(json, "point", value_label(tree_value(json->tree, value), &written));
        json->text.length = 0;
        value_append_text(written, &json->text);
        write_span(json->out, "text", buffer_span(&json->text));
        write_close_object(json->out);
    }
    write_close_array(json->out);
}

static bool write_lone_value(const JsonTree *json, const char *name, Span value,
                             bool *has_quality) {
    double seconds = 0;
    if (!strcmp(name, MOVE_TIME_PROPERTY) && text_to_number(value, &seconds) && seconds >= 0 &&
        seconds * 1000 <= (double)MAX_MOVE_MS) {
        write_integer(json->out, "time_ms", llround(seconds * 1000));
        return true;
    }
    if (!strcmp(name, "PL") && (text_is(value, "B") || text_is(value, "W"))) {
        write_string(json->out, "to_play", colour_names[text_is(value, "W")]);
        return true;
    }
    for (const Quality *quality = qualities; quality->sign && !*has_quality; quality++) {
        if (strcmp(name, quality->property) != 0 || !text_is(value, quality->value)) continue;
        write_string(json->out, "quality", quality->sign);
        return *has_quality = true;
    }
    return false;
}

/* False if the property has no field of its own, or one that could not hold its values. */
static bool write_field(JsonTree *json, NodeId node, Property property, bool *has_quality) {
    const char *name = tree_property_name(json->tree, property);
    if (node == TREE_ROOT && name_index(fact_properties, span_of(name)) >= 0) return true;
    const PointList *list = point_lists;
    while (list->field && strcmp(name, list->property) != 0) list++;
    Value first = tree_first_value(json->tree, property);
    if (!strcmp(name, "C")) write_text(json, "comment", node, name);
    else if (!strcmp(name, "LB") && all_fit(json, property, is_label)) write_labels(json, property);
    else if (list->field && all_fit(json, property, is_area))
        write_points(json, list->field, property);
    else
        return !tree_next_value(json->tree, property, first) &&
               write_lone_value(json, name, tree_value(json->tree, first), has_quality);
    return true;
}

static void write_as_in_sgf(JsonTree *json, Property property) {
    const char *name = tree_property_name(json->tree, property);
    Buffer *text = &json->text;
    text->length = 0;
    write_open_array(json->out, name);
    for (Value value = tree_first_value(json->tree, property); value;) {
        Span written = tree_value(json->tree, value);
        buffer_append(text, written.data, written.length);
        if ((value = tree_next_value(json->tree, property, value)) && property_is_text(name)) {
            buffer_append_text(text, "\n");
            continue;
        }
        write_span(json->out, NULL, buffer_span(text));
        text->length = 0;
    }
    write_close_array(json->out);
}

static void write_node(JsonTree *json, NodeId id) {
    const Node *node = tree_node(json->tree, id);
    bool is_off_board = node->move > PASS && !point_is_on_board(node->move, json->size);
    if (node->move && !is_off_board) {
        write_string(json->out, "player", colour_names[node->player]);
        write_point(json, "move", node->move);
    }
    Property others[MAX_PROPERTIES];
    int count = 0;
    bool has_quality = false;
    for (Property property = node->properties; property;
         property = tree_next_property(json->tree, property))
        if (!write_field(json, id, property, &has_quality)) others[count++] = property;
    if (!count && !is_off_board) return;
    write_open_object(json->out, "properties");
    if (is_off_board && !tree_property(json->tree, id, node->player == BLACK ? "B" : "W"))
        buffer_printf(json->out, "\"%c\":[\"%c%c\"]", "BW"[node->player], 'a' + point_x(node->move),
                      'a' + point_y(node->move));
    for (int i = 0; i < count; i++) write_as_in_sgf(json, others[i]);
    write_close_object(json->out);
}

void json_tree_write(Buffer *out, const Tree *tree, int size, int rule) {
    JsonTree json = {out, tree, .size = size};
    NodeId *places = memory_resize(NULL, tree_count(tree) * sizeof *places), count = 0;
    write_open_object(out, NULL);
    write_integer(out, "size", size);
    if (rule == NO_RULE) write_null(out, "rule");
    else write_string(out, "rule", rule_names[rule]);
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (!tree_property(tree, TREE_ROOT, fact_properties[fact]))
            write_null(out, fact_names[fact]);
        else write_text(&json, fact_names[fact], TREE_ROOT, fact_properties[fact]);
    }
    write_open_array(out, "nodes");
    for (NodeId id = TREE_ROOT; places && id != NO_NODE; id = tree_next(tree, id)) {
        places[id] = count++;
        write_open_object(out, NULL);
        if (id != TREE_ROOT) write_integer(out, "parent", places[tree_parent(tree, id)]);
        write_node(&json, id);
        write_close_object(out);
    }
    write_close_array(out);
    write_close_object(out);
    out->failed |= !places || json.text.failed;
    memory_free(places);
    buffer_free(&json.text);
}
