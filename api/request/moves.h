/* Adds the moves that a reader finds to a game, and says what is wrong with one. */
#pragma once

#include "api/problem.h"
#include "engine/game/game.h"

/* Where a move came from, for messages. */
typedef struct {
    const char *field;
    int line; /* 0 outside a file */
    Problem *problem;
} Origin;

/* "Line 3: ", or nothing. */
typedef struct {
    char text[24];
} LinePrefix;
LinePrefix line_prefix(int line);

bool game_add_move(Game *game, Point move, Origin origin);

/* Refuses a point off the board. `written` is the move as the user wrote it. */
bool game_add_stone(Game *game, int x, int y, Span written, Origin origin);

/* game_replay(), with any fault as a problem. */
bool game_check(Game *game, const char *field, Problem *problem);
