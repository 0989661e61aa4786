/* What a review adds to a tree, and takes out again before the next one. Each addition is stamped
 * with a checksum in a private property, so that whatever the user has since changed is theirs. */
#pragma once

#include "api/tree/tree.h"

/* One more line of a text property, or the value of any other. `text` has no line end. */
void additions_add_text(Tree *tree, NodeId node, const char *name, Span text);

/* A move of a line of our own, as the parent's last child. */
NodeId additions_add_move(Tree *tree, NodeId parent, Colour player, Point move);

/* Also removes what unstamped.h finds. */
void additions_remove(Tree *tree);
