/* The moves that a proof has to consider. The sets are for positions that
 * prover_settle_statically() leaves unknown, and may include forbidden points. Private to engine/.
 */
#pragma once

#include "engine/solver/prover.h"

/* Whether the mode lets the attacker, who is to move, play on this empty point. */
bool is_of_mode(Prover *prover, Point point);

/* Every move of the prover's mode that might win in time. */
PointSet attacks_of(Prover *prover, int left);

typedef struct {
    bool is_safe;    /* the mode asks for a threat, and there is none */
    PointSet likely; /* the moves that meet the threat; empty if none was seen */
    PointSet others; /* that are not known to lose either */
    int plies;       /* within which all the remaining moves lose */
} Defences;

Defences defences_of(Prover *prover, int left);

/* Whether the defender may be held to a win against a pass: if that fails, so does the attack. */
bool pass_is_a_fair_test(const Board *board);
