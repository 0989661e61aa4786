/* Which moves to try first: the policy, and what has worked so far in this search. */
#pragma once

#include "engine/nnue/eval.h"
#include "engine/tactics/countermoves.h"
#include "engine/tactics/move_list.h"

typedef struct {
    const Tuning *tuning;
    Countermoves countermoves;
} History;

/* Lists the legal moves among `points`, by the network's policy. `history` may be NULL. See
 * nnue_add_policy() for `with_neighbours`. */
void order_by_policy(Nnue *nnue, const Board *board, const History *history, const PointSet *points,
                     bool with_neighbours, MoveList *list);

/* The policy's first choice, or NO_POINT. */
Point order_best(Nnue *nnue, const Board *board, const PointSet *points);
