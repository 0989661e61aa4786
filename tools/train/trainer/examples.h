/* A batch of positions as the network's inputs, for cells.c and batch.py. Colours are swapped where
 * need be, so that the mover is always Black. */
#pragma once

#include "engine/nnue/network.h"
#include "tools/train/trainer/stream.h"

enum { NOT_A_CHOICE = UINT16_MAX, POLICY_TERMS = 4 };

/* An empty point that is a choice, or has a stone on one of its windows. Other points' features are
 * zero. */
typedef struct {
    uint16_t rows[DIRECTIONS];
    uint16_t patterns[2]; /* the mover's and its opponent's, counted through all the weight sets */
    /* Indices into Network.policy_terms as one array, unless the first is NOT_A_CHOICE. */
    uint16_t terms[POLICY_TERMS];
    uint16_t point, is_hot;
    Gates gates; /* only for a choice or a hot point */
} ExampleCell;

typedef struct {
    int32_t first_cell, cell_count; /* the first is blank, and stands for all the other points */
    int32_t best_cell;              /* counted from the first; -1 if there is no move to learn */
    int32_t situation, rule_context, room;
    int32_t bound, in_tree, is_drawn;
    float target;
} Example;

_Static_assert(sizeof(Sighting) == 296, "batch.py makes room for these");

/* Fills `count` of the examples and sightings. `cells` has room for MAX_CELLS + 1 for each. */
bool examples_draw(Stream *stream, int count, Example *examples, Sighting *sightings,
                   ExampleCell *cells);

/* Each row: the row with the colours swapped, both colours' shapes, and the eight stones. */
void describe_windows(int32_t rows[WINDOW_ROWS][11]);

/* Each row: the threat under the plain rules and for renju's Black, and the four shapes. */
void describe_patterns(int32_t rows[PATTERN_COUNT][6]);
