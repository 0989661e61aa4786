/* One score for each position of a game. A position is worth the better of two things: the game's
 * own move, which is worth what the next position is, and the best of the other moves. So what is
 * learnt late in a game reaches the moves before. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/review.h"
#include "engine/board/symmetry.h"

/* The position before a move, or the last one. */
typedef struct {
    Position position;
    Point move; /* NO_POINT in the last */
    bool is_judged, is_forced;
    PointSet others;  /* the legal moves, less the game's and its mirror images */
    SearchLine other; /* the best of them; empty until they are searched */
    int looks;        /* each harder than the one before */
    double drift;     /* by how much the last look raised its chances */
    SearchLine best;  /* it has the position's score */
} Stage;

typedef struct {
    int move_count;
    double doubt;   /* see judge_move() */
    Stage stages[]; /* one more than the moves */
} Series;

/* The game's moves are turned by `turn`. NULL when memory is short; free() it. */
Series *series_create(const ReviewQuestion *question, Symmetry turn);

/* Works out the best lines of the stages from `last` back to `first`, after a change to `last`. */
void series_carry_back(Series *series, int last, int first);

/* The first stage from `index` on whose score is not simply the next one's. */
int series_source(const Series *series, int index);

/* Of a move that is outside the judged ones, it is JUDGED_OPENING. */
Verdict series_verdict(const Series *series, int index);
