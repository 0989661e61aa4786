/* A tree as SGF: FF[4], in UTF-8. */
#pragma once

#include "api/tree/tree.h"

#define SGF_MEDIA_TYPE "application/x-go-sgf"

/* First spells the tree's rule, result and date as SGF does. `rule` may be NO_RULE. */
void sgf_write(Buffer *out, Tree *tree, int size, int rule);

/* A game with no moves that stands for one that failed, so that the others keep their numbers.
 * `source` may be empty. */
void sgf_write_failure(Buffer *out, Span source, const char *why);
