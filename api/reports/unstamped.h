/* Finds what version 1's reviews added to an SGF file, by their wording. */
#pragma once

#include "api/tree/tree.h"

/* Removes the node's accuracies or verdict, and the mark that came with that. True if the node
 * begins one of the review's own lines. */
bool unstamped_remove_texts(Tree *tree, NodeId node);
