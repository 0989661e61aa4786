/* A tree as one game of a JSON tree. */
#pragma once

#include "api/tree/tree.h"

/* `rule` may be NO_RULE. */
void json_tree_write(Buffer *out, const Tree *tree, int size, int rule);
