/* Judges each move of a game. */
#pragma once

#include "api/call.h"
#include "engine/search/search.h"

typedef enum {
    JUDGED_OPENING,
    JUDGED_BEST,
    JUDGED_GOOD,
    JUDGED_INACCURACY,
    JUDGED_MISTAKE,
    JUDGED_BLUNDER,
    JUDGED_MISSED_WIN,
    JUDGED_FORCED,
    JUDGED_ALREADY_LOST,
    JUDGEMENT_COUNT,
} Judgement;

enum { SEARCHES_PER_REVIEWED_MOVE = 3 };

typedef struct {
    Colour player;
    Judgement judgement;
    SearchLine best; /* empty in the opening */
    Score played;    /* for the player, counted from before the move */
    double loss;
} Verdict;

/* Fills in a verdict for each of the game's moves. `on_verdict` hears of each, last move first. */
bool review_game(const Request *request, Call *call, Verdict *verdicts,
                 void (*on_verdict)(void *context, int index), void *context, Problem *problem);

/* The ply from which the winner was clearly winning for good, or 0 if nobody is. */
int review_decisive_ply(const Game *game, const Verdict *verdicts);

static inline double verdict_black_win_rate(const Verdict *verdict) {
    double rate = score_win_rate(verdict->played);
    return verdict->player == BLACK ? rate : 1 - rate;
}
