/* Games merged into one tree of the kind that RenLib can hold: on 15x15, with moves that alternate
 * from Black's, and with no notes but comments, marks and a label on each move. */
#pragma once

#include "api/tree/tree.h"
#include "api/warnings.h"

/* The library's own properties, besides C and START_PROPERTY. */
#define LIBRARY_MARK "MA"
#define LIBRARY_LABEL "LB"

/* In place of a player, for a node that only carries a label. */
enum { NOT_PLAYED = 2 };

/* It starts zeroed. */
typedef struct {
    Tree tree;
    NodeId older;  /* the nodes before this one came from earlier games */
    char lost[96]; /* the names of properties that were left out, each after ", " */
    bool has_setup, has_added_passes, has_lost_branches, has_other_rule;
} Library;

/* The game is on 15x15. `rule` may be NO_RULE. */
void library_add(Library *library, const Tree *game, int rule);

/* Says what the library could not hold. */
void library_warn(const Library *library, Warnings *warnings);
