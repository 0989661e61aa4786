/* Reads a proven win back as one legal line down to the five, against the defence that a player
 * would put up. Where the tables have lost a part of the proof, it is searched for again. */
#pragma once

#include "engine/solver/prover.h"

enum { MAX_PROOF_LINE = MAX_CELLS + 2 };

/* The prover's attacker is known to win within `plies`, with `first` as the next move of either
 * side. If the limiter stops, the line makes do with the first defences whose refutations are at
 * hand. Returns its length, or 0 if too much of the proof has been lost. */
int proof_line(Prover *prover, Point first, int plies, Point line[MAX_PROOF_LINE]);
