/* The properties of a tree's nodes. Values are kept as SGF writes them, with their escapes, so that
 * one which we do not understand passes through. They are UTF-8 unless the file was in an encoding
 * that nobody declared. Every function takes NO_NODE, and then does nothing. */
#pragma once

#include "api/tree/tree.h"

/* A private property: the seconds that a move took. SGF itself has only the time left. */
#define MOVE_TIME_PROPERTY "MT"
#define MAX_MOVE_MS INT64_C(1000000000000)

/* Places in the tree's notes; 0 is none. What they give lasts until something is added. */
typedef uint32_t Property;
typedef uint32_t Value;

Property tree_first_property(const Tree *tree, NodeId node);
Property tree_next_property(const Tree *tree, Property property);
Property tree_property(const Tree *tree, NodeId node, const char *name);
const char *tree_property_name(const Tree *tree, Property property);

Value tree_first_value(const Tree *tree, Property property);
Value tree_next_value(const Tree *tree, Property property, Value value);
Span tree_value(const Tree *tree, Value value);

/* Both add one more value to the property, and are false if the node has too many properties. The
 * bytes must not be the tree's own. */
bool tree_add_value(Tree *tree, NodeId node, const char *name, Span written);
bool tree_add_text(Tree *tree, NodeId node, const char *name, Span text);

void tree_add_point(Tree *tree, NodeId node, const char *name, Point point);
void tree_add_label(Tree *tree, NodeId node, Point point, Span text);

/* AB, AW and PL at the root, unless the board is empty with Black to play. */
void tree_add_start(Tree *tree, const Position *start);

void tree_remove_property(Tree *tree, NodeId node, const char *name);

/* Appends the property's values as text, each on a line of its own after what `out` has. */
void tree_append_text(const Tree *tree, NodeId node, const char *name, Buffer *out);

/* Cuts `*length` bytes off the start of each line of the property's text that `matches`. A line
 * that this empties goes, with a blank one before it; and so does the property, if it is emptied.
 */
void tree_remove_from_lines(Tree *tree, NodeId node, const char *name,
                            bool (*matches)(Span line, void *context, size_t *length),
                            void *context);

/* Whether any value has a control character other than a tab or a line end. */
bool tree_has_controls(const Tree *tree);

/* Whether SGF gives the property one text, so that several values are lines of it. */
bool property_is_text(const char *name);

/* Appends a value without its escapes. */
void value_append_text(Span written, Buffer *out);

/* Two letters, which may name a point off the board; otherwise NO_POINT. */
Point value_point(Span written);

/* One point, or a rectangle such as aa:cc. */
typedef struct {
    int left, top, right, bottom;
} Rectangle;
bool value_rectangle(Span written, Rectangle *rectangle);

/* "hh:text". The text keeps its escapes. */
Point value_label(Span written, Span *text);

static inline bool point_is_on_board(Point point, int size) {
    return point > PASS && point_x(point) < size && point_y(point) < size;
}
