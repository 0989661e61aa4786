/* Which moves to try first: learned merits, and what has worked so far in this search. */
#pragma once

#include "engine/eval/eval.h"
#include "engine/search/move_list.h"
#include "engine/search/replies.h"

typedef struct {
    const Tuning *tuning;
    Replies replies;
} History;

/* Lists the legal moves among `points`, by the network's policy. `history` may be NULL. See
 * inference_add_merits() for `with_neighbours`. */
void order_by_policy(Inference *evaluator, const Board *board, const History *history,
                     const PointSet *points, bool with_neighbours, MoveList *list);

/* The policy's first choice, or NO_POINT. */
Point order_best(Inference *evaluator, const Board *board, const PointSet *points);
