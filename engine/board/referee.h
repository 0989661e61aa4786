/* Which moves are legal, and when and how a game ends. */
#pragma once

#include "engine/board/board.h"

PointSet referee_legal_moves(const Board *board);
bool referee_can_move(const Board *board);

/* Makes a move (an empty point or PASS) in an ongoing game. A forbidden point loses. */
Outcome referee_play(Board *board, Point move);

/* Judges a board whose history is unknown. False if both sides have a winning line. */
bool referee_judge(const Board *board, Outcome *outcome);
