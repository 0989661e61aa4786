/* Which moves to try first: learned merits, and what has worked so far in this search. */
#pragma once

#include "engine/eval/eval.h"
#include "engine/search/move_list.h"
#include "engine/search/replies.h"

typedef struct {
    const Tuning *tuning;
    Replies replies; /* for the network's policy; the rest are for the pattern weights */
    int16_t counters[2][POINT_COUNT];   /* by mover and the move before */
    Point killers[MAX_HISTORY];         /* by ply */
    int16_t success[2][2][POINT_COUNT]; /* by mover, and whether the move attacks */
} History;

/* Lists the legal moves among `points`, by the pattern weights. `history` may be NULL. */
void order_moves(const Board *board, const History *history, const PointSet *points,
                 MoveList *list);

/* The same by the evaluator's own policy. See inference_add_merits() for `with_neighbours`. */
void order_by_policy(Evaluator *evaluator, const Board *board, const History *history,
                     const PointSet *points, bool with_neighbours, MoveList *list);

/* The first that order_moves() would give, or NO_POINT. */
Point order_best(const Board *board, const PointSet *points);

/* For the pattern weights: `best` caused a cut-off after the `failed` moves did not. */
void order_learn(History *history, const Board *board, Point best, const Point *failed,
                 int failed_count, int depth);
