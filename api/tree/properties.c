#include "api/tree/properties.h"

#include "api/memory/budget.h"
#include "api/text/text.h"

typedef struct {
    Property next;
    Value last_value;
    char name[];
} StoredProperty;

typedef struct {
    Value next; /* in a ring, so the last one's is the first */
    uint32_t length;
    char bytes[];
} StoredValue;

enum { ALIGNMENT = sizeof(uint32_t) };

static void *note_at(const Tree *tree, uint32_t place) {
    return tree->notes.data + (size_t)(place - 1) * ALIGNMENT;
}
static StoredProperty *property_at(const Tree *tree, Property place) {
    return note_at(tree, place);
}
static StoredValue *value_at(const Tree *tree, Value place) { return note_at(tree, place); }

/* Room for a note of up to `bytes` at the end, which keep_note() then takes. 0 if there is none. */
static uint32_t reserve_note(Tree *tree, size_t bytes) {
    if ((tree->notes.length + bytes) / ALIGNMENT >= UINT32_MAX) {
        tree->notes.failed = true;
        memory_note_shortage();
    }
    if (!buffer_reserve(&tree->notes, bytes + ALIGNMENT)) return 0;
    return (uint32_t)(tree->notes.length / ALIGNMENT + 1);
}

static void keep_note(Tree *tree, size_t bytes) {
    tree->notes.length += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

Property tree_first_property(const Tree *tree, NodeId node) {
    return node == NO_NODE ? 0 : tree_node(tree, node)->properties;
}

Property tree_next_property(const Tree *tree, Property property) {
    return property_at(tree, property)->next;
}

const char *tree_property_name(const Tree *tree, Property property) {
    return property_at(tree, property)->name;
}

Property tree_property(const Tree *tree, NodeId node, const char *name) {
    Property property = tree_first_property(tree, node);
    while (property && strcmp(tree_property_name(tree, property), name) != 0)
        property = tree_next_property(tree, property);
    return property;
}

Value tree_first_value(const Tree *tree, Property property) {
    return property ? value_at(tree, property_at(tree, property)->last_value)->next : 0;
}

Value tree_next_value(const Tree *tree, Property property, Value value) {
    return value == property_at(tree, property)->last_value ? 0 : value_at(tree, value)->next;
}

Span tree_value(const Tree *tree, Value value) {
    return value ? (Span){value_at(tree, value)->bytes, value_at(tree, value)->length}
                 : span_of("");
}

static bool attach(Tree *tree, NodeId node, const char *name, Value value) {
    Property last = 0;
    int count = 0;
    for (Property at = tree_first_property(tree, node); at; at = tree_next_property(tree, at)) {
        StoredProperty *property = property_at(tree, last = at);
        count++;
        if (strcmp(property->name, name) != 0) continue;
        value_at(tree, value)->next = value_at(tree, property->last_value)->next;
        property->last_value = value_at(tree, property->last_value)->next = value;
        return true;
    }
    if (count == MAX_PROPERTIES) return false;
    size_t name_bytes = strlen(name) + 1;
    Property added = reserve_note(tree, sizeof(StoredProperty) + name_bytes);
    if (!added) return true;
    keep_note(tree, sizeof(StoredProperty) + name_bytes);
    *property_at(tree, added) = (StoredProperty){.last_value = value};
    memcpy(property_at(tree, added)->name, name, name_bytes);
    value_at(tree, value)->next = value;
    if (last) property_at(tree, last)->next = added;
    else tree_node(tree, node)->properties = added;
    return true;
}

/* What is already written needs an escape only where it would close its bracket, or fail to. */
static size_t copy_written(char *out, Span written) {
    size_t length = 0;
    for (size_t i = 0; i < written.length; i++) {
        char c = written.data[i];
        if (c == '\\' || c == ']') out[length++] = '\\';
        if (c == '\\' && i + 1 < written.length) c = written.data[++i];
        out[length++] = c;
    }
    return length;
}

/* A "(;" with no ] after it could pass for the game after one that was cut short. */
static size_t copy_text(char *out, Span text) {
    const char *last_bracket = text.length ? memrchr(text.data, ']', text.length) : NULL;
    size_t length = 0, tail = last_bracket ? (size_t)(last_bracket - text.data) : 0;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        if (c == '\\' || c == ']' || (c == ';' && i > tail && text.data[i - 1] == '('))
            out[length++] = '\\';
        out[length++] = c;
    }
    return length;
}

static bool add(Tree *tree, NodeId node, const char *name, Span prefix, Span bytes,
                size_t (*copy)(char *, Span)) {
    size_t most = sizeof(StoredValue) + prefix.length + 2 * bytes.length;
    Value value = node == NO_NODE ? 0 : reserve_note(tree, most);
    if (!value) return true;
    StoredValue *stored = value_at(tree, value);
    memcpy(stored->bytes, prefix.data, prefix.length);
    stored->length = (uint32_t)(prefix.length + copy(stored->bytes + prefix.length, bytes));
    keep_note(tree, sizeof *stored + stored->length);
    return attach(tree, node, name, value);
}

bool tree_add_value(Tree *tree, NodeId node, const char *name, Span written) {
    return add(tree, node, name, span_of(""), written, copy_written);
}

bool tree_add_text(Tree *tree, NodeId node, const char *name, Span text) {
    return add(tree, node, name, span_of(""), text, copy_text);
}

void tree_add_point(Tree *tree, NodeId node, const char *name, Point point) {
    char letters[] = {(char)('a' + point_x(point)), (char)('a' + point_y(point))};
    tree_add_value(tree, node, name, (Span){letters, sizeof letters});
}

void tree_add_label(Tree *tree, NodeId node, Point point, Span text) {
    char prefix[] = {(char)('a' + point_x(point)), (char)('a' + point_y(point)), ':'};
    add(tree, node, "LB", (Span){prefix, sizeof prefix}, text, copy_text);
}

void tree_add_start(Tree *tree, const Position *start) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        SetCursor cursor = set_cursor(&start->stones[colour]);
        for (Point stone; (stone = set_next(&cursor));)
            tree_add_point(tree, TREE_ROOT, colour == BLACK ? "AB" : "AW", stone);
    }
    if (start->to_play == WHITE || position_count(start, BLACK) || position_count(start, WHITE))
        tree_add_value(tree, TREE_ROOT, "PL", span_of(start->to_play == BLACK ? "B" : "W"));
}

void tree_remove_property(Tree *tree, NodeId node, const char *name) {
    Property removed = tree_property(tree, node, name);
    if (!removed) return;
    Property *link = &tree_node(tree, node)->properties;
    while (*link != removed) link = &property_at(tree, *link)->next;
    *link = tree_next_property(tree, removed);
}

void tree_append_text(const Tree *tree, NodeId node, const char *name, Buffer *out) {
    Property property = tree_property(tree, node, name);
    for (Value value = tree_first_value(tree, property); value;
         value = tree_next_value(tree, property, value)) {
        if (out->length && tree_value(tree, value).length) buffer_append_text(out, "\n");
        value_append_text(tree_value(tree, value), out);
    }
}

void tree_remove_from_lines(Tree *tree, NodeId node, const char *name,
                            bool (*matches)(Span line, void *context, size_t *length),
                            void *context) {
    if (!tree_property(tree, node, name)) return;
    Buffer text = {0}, kept = {0}; /* in the second, every line has an end */
    tree_append_text(tree, node, name, &text);
    buffer_append_text(&text, "\n");
    bool has_changed = false;
    for (Span rest = buffer_span(&text); rest.length;) {
        Span line = text_take_line(&rest);
        size_t length = 0;
        bool is_cut = matches(line, context, &length);
        if (is_cut) line = text_skip_spaces(span_from(line, length));
        has_changed |= is_cut;
        buffer_append(&kept, line.data, line.length);
        if (line.length || !is_cut) buffer_append_text(&kept, "\n");
        else if (kept.length == 1 || (kept.length && kept.data[kept.length - 2] == '\n'))
            kept.length--;
    }
    if (has_changed) tree_remove_property(tree, node, name);
    if (has_changed && kept.length > 1)
        tree_add_text(tree, node, name, (Span){kept.data, kept.length - 1});
    buffer_free(&text);
    buffer_free(&kept);
}

bool tree_has_controls(const Tree *tree) {
    for (NodeId node = 0; node < tree_count(tree); node++)
        for (Property at = tree_first_property(tree, node); at; at = tree_next_property(tree, at))
            for (Value value = tree_first_value(tree, at); value;
                 value = tree_next_value(tree, at, value))
                if (text_has_controls(tree_value(tree, value))) return true;
    return false;
}

bool property_is_text(const char *name) {
    static const char *const texts[] = {"C",  "GC", "N",  "AN", "BR", "BT", "CP", "DT",
                                        "EV", "GN", "ON", "OT", "PB", "PC", "PW", "RE",
                                        "RO", "RU", "SO", "US", "WR", "WT"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (name[0] == texts[i][0] && strcmp(name, texts[i]) == 0) return true;
    return false;
}

void value_append_text(Span written, Buffer *out) {
    for (; written.length; written = span_from(written, 1)) {
        if (written.data[0] == '\\' && written.length > 1) {
            written = span_from(written, 1);
            /* A line end after a backslash is no part of the text. */
            if (text_starts_with(written, "\r\n")) written = span_from(written, 1);
            if (written.data[0] == '\n' || written.data[0] == '\r') continue;
        }
        buffer_append(out, written.data, 1);
    }
}

Point value_point(Span written) {
    if (written.length != 2) written = text_trim(written);
    if (written.length != 2 || !is_letter(written.data[0]) || !is_letter(written.data[1]))
        return NO_POINT;
    return point_at(to_lower(written.data[0]) - 'a', to_lower(written.data[1]) - 'a');
}

bool value_rectangle(Span written, Rectangle *rectangle) {
    written = text_trim(written);
    bool has_corners = written.length == 5 && written.data[2] == ':';
    Point a = value_point(has_corners ? (Span){written.data, 2} : written);
    Point b = has_corners ? value_point(span_from(written, 3)) : a;
    *rectangle = (Rectangle){min_int(point_x(a), point_x(b)), min_int(point_y(a), point_y(b)),
                             max_int(point_x(a), point_x(b)), max_int(point_y(a), point_y(b))};
    return a != NO_POINT && b != NO_POINT;
}

Point value_label(Span written, Span *text) {
    if (span_at(written, 2) != ':') return NO_POINT;
    *text = span_from(written, 3);
    return value_point((Span){written.data, 2});
}
