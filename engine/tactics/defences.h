/* The moves that do not lose at once to a threat. */
#pragma once

#include "engine/tactics/vcf.h"

/* Renju's last few points can end in a draw that a threat does not foresee. */
static inline bool defences_can_narrow(const Board *board) {
    enum { RENJU_ENDING_POINTS = 16 };
    return board->rule != RULE_RENJU || board->empty_count >= RENJU_ENDING_POINTS;
}

/* The side to move faces no five. If the opponent threatens an open four, or (with `by_fours`) a
 * win by fours, this narrows `moves` to those that might stop it, and returns the plies within
 * which every other move loses. Otherwise it returns 0. */
int defences_narrow(Vcf *vcf, bool by_fours, PointSet *moves);

/* The same, but the side to move may face a five, and then only its blocks are left. */
int defences_or_blocks(Vcf *vcf, bool by_fours, PointSet *moves);
