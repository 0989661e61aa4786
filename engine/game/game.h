/* A game: where it starts, its moves, and where they lead. */
#pragma once

#include "engine/board/position.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_GAME_MOVES = 2 * MAX_CELLS }; /* a full board, with as many passes */

typedef struct {
    Position start;
    int move_count;
    Point moves[MAX_GAME_MOVES];
    int lines[MAX_GAME_MOVES]; /* where each move stands in its file; 0 if it came from none */

    /* Set by game_replay(). */
    Position position;
    Outcome outcome;
} Game;

typedef enum {
    REPLAY_LEGAL,
    REPLAY_TWO_WINNERS, /* at the start */
    REPLAY_AFTER_END,
    REPLAY_AFTER_FOUL,
    REPLAY_OCCUPIED,
} ReplayFault;

typedef struct {
    ReplayFault fault;
    int index; /* of the move at fault */
} Replay;

/* Checks the start and every move against the rules. The moves are points on the board, or PASS. */
Replay game_replay(Game *game);

#ifdef __cplusplus
}
#endif
