/* Wins by continuous fours and threes (VCT), by depth-first proof-number search.
 *
 * Every move that the attacker chooses makes a four or a three. It may also block a four, if a
 * threat of its own still stands afterwards. Every defence is covered, counter-fours included. */
#pragma once

#include "engine/search/vcf.h"

typedef struct {
    uint64_t key;
    uint32_t proof, disproof; /* the least leaves left to prove the win, or that there is none */
    uint32_t work;
    uint16_t plies, move; /* of a proven win: its length, and the best move for the side to play */
} VctEntry;

typedef struct {
    Vcf *vcf;          /* its board and meter are this solver's too */
    VctEntry *entries; /* the owner's memory, zeroed */
    uint64_t entry_mask;
    Colour attacker;
} Vct;

/* The plies in which the side to move wins, or 0: there is no such win, or the meter stopped. */
int vct_find(Vct *vct);

/* After a win: writes a line against the longest defence, down to the five. Returns its length. */
int vct_line(Vct *vct, Point *line);
