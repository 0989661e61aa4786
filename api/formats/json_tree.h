/* Our own JSON form of a tree. Its nodes are a flat list, since JSON parsers limit nesting. These
 * tables say which properties have a field of their own; the others go in "properties". */
#pragma once

#include "api/text/buffer.h"

enum { JSON_TREE_VERSION = 1 };

/* Each ends in a row of NULLs. */
typedef struct {
    const char *field, *property;
} PointList;
extern const PointList point_lists[];

typedef struct {
    const char *sign, *property, *value;
} Quality;
extern const Quality qualities[];

/* Whether a body that begins with { is a tree, and no request. */
bool json_tree_begins(Span text);
