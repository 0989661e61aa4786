/* From scores to words: a move's judgement, and a game's summary. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/review.h"
#include "engine/board/board.h"

/* Whether the move is the only way to stop a five, or the only legal one. */
bool move_is_forced(const Board *board, Point move);

/* The cost, as a share of what the player had to lose. */
double verdict_weight(const Verdict *verdict);

/* For a move that is not forced. The verdict has its scores and its cost, whose weight must pass
 * its threshold by `doubt` to be blamed. */
Judgement judge_move(const Verdict *verdict, Point move, double doubt);

/* The doubt for a review whose first look at each position has so many nodes. */
double benefit_of_the_doubt(double nodes);

static inline bool judgement_blames(Judgement judgement) {
    return judgement == JUDGED_MISTAKE || judgement == JUDGED_BLUNDER ||
           judgement == JUDGED_MISSED_WIN;
}

/* Fills in the counts, the accuracies, and the decisive and turning plies. */
void summarise_review(const Game *game, ReviewAnswer *answer);
