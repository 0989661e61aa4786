/* Why a move is blamed, and the line that punishes it. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/series.h"
#include "engine/tactics/limiter.h"

/* For one reason, in a review that gives a move `nodes_a_move` and whose cap leaves `spare_nodes`.
 */
Limiter reason_limiter(const Host *host, double deadline, double nodes_a_move, double spare_nodes);

/* Fills in the reason and the refutation of the blamed move of `stage`, which the next stage
 * follows. The stages have been turned by `turn`, and the verdict has not. A win that the limiter
 * leaves unproven is not named. False when memory is short. */
bool reason_find(const Engine *engine, const Stage *stage, Symmetry turn, Limiter *limiter,
                 Verdict *verdict);
