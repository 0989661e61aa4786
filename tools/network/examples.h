/* The trainer's examples, as features.c writes them and examples.py and cells.c read them. Colours
 * are swapped where need be, so that the mover is always Black. */
#pragma once

#include <stdint.h>

enum { NOT_A_CHOICE = INT16_MIN };

/* An empty point with a stone on one of its windows. Other points' lanes are zero. */
typedef struct {
    uint16_t rows[4];
    uint16_t patterns[2]; /* the mover's and its opponent's, counted through all the weight sets */
    int16_t merit;        /* by the pattern weights, or NOT_A_CHOICE */
} ExampleCell;

typedef struct {
    int32_t cell_count;
    int32_t best_cell; /* -1 if there is no move to learn */
    int32_t situation, rule_context, held_out;
    float target; /* the mover's win rate */
    /* Where held out, what the engine that wrote it makes of the position; and what its policy adds
     * to the best move. */
    float pattern_logit, network_logit, network_merit;
} Example;
