/* A game as a request gives it: where it starts, its moves, and where they lead. */
#pragma once

#include "api/problem.h"
#include "engine/board/position.h"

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

/* Checks the start and every move against the rules. */
bool game_replay(Game *game, const char *field, Problem *problem);
