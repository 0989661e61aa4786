/* Finds what a review added by its wording, where there are no stamps: version 1 wrote none, and
 * RenLib and some editors drop them. */
#pragma once

#include "api/tree/tree.h"

/* Removes the node's accuracies or verdict, and the mark that came with that. True if the node
 * begins one of the review's own lines, which it can only once the tree `has_verdicts`. */
bool unstamped_remove_texts(Tree *tree, NodeId node, bool *has_verdicts);
