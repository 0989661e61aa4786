/* Plays one game of self-play. */
#pragma once

#include "tools/train/games/tree.h"

typedef struct {
    Position empty; /* the size and the rule */
    int nodes;      /* a move; outside a match, on average */
    bool is_match;  /* no random moves, and only balanced openings */
    /* If not 0, each move gets so much processor time instead of nodes, whatever else is running.
     */
    double cpu_ms;
    /* Of the attempts at an opening, those that begin as rated games do. They are kept however
     * uneven they are. */
    int classic_percent;
} GameTerms;

typedef struct {
    const GameTerms *terms;
    uint64_t seed;
    Position position;
    Board board;
    Record record;
    Noted noted;
} Player;

/* Sets up random stones that `judge` finds roughly balanced; or nearly even, if it is to be
 * `strict`. */
void player_open(Player *player, Engine *judge, int number, bool strict);

/* Plays the opening out. The two engines may be the same. */
void player_finish(Player *player, Engine *const by_colour[2]);
