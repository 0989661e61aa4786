/* Proves the root's result, and then makes the proof shorter. Private to engine/search/. */
#pragma once

#include "engine/search/root.h"

/* Whether the best line looks won or lost, and the search has had its turn since the last try. */
bool root_proof_is_due(const Root *root);
void root_prove(Root *root);

/* For a proven root: looks for ever quicker wins, for whichever side wins, until the limiter stops
 * it or a search as deep as the win is long, or `last_depth`, finds none. */
void root_shorten(Root *root, int last_depth);
