/* Which moves are legal, and when and how a game ends. */
#pragma once

#include "engine/board/board.h"

#ifdef __cplusplus
extern "C" {
#endif

PointSet referee_legal_moves(const Board *board);
bool referee_can_move(const Board *board);

/* Makes a move (an empty point or PASS) in an ongoing game. A forbidden point loses. */
Outcome referee_play(Board *board, Point move);

/* Judges a board whose history is unknown. False if both sides have a winning line. */
bool referee_judge(const Board *board, Outcome *outcome);

typedef enum { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE } Foul;

/* What a black stone on this empty point would commit under renju. FOUL_NONE under the other rules.
 */
Foul renju_foul(const Board *board, Point point);

#ifdef __cplusplus
}
#endif
