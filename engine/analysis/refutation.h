/* Lines that punish a move. Each is legal, and is for the side to move on the board. One that has
 * a proven win for its score runs down to the five. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/question.h"
#include "engine/board/board.h"
#include "engine/search/result.h"
#include "engine/solver/result.h"
#include "engine/tactics/limiter.h"

/* Whether this legal move makes five, or a four that no legal reply can stop. If so, `line` is the
 * rest of the game. It takes no search. */
bool refutation_at_once(Board *board, Point move, SearchLine *line);

/* As much of a review's line as is legal: the game's own moves in it may be passes or fouls. */
SearchLine refutation_from(Board *board, const SearchLine *line);

/* A small solver for one position. Its questions share what they learn, and one limiter. */
typedef struct Refuter Refuter;

/* NULL when memory is short; free() it. The board must be the same whenever it is asked. */
Refuter *refuter_create(const Engine *engine, Board *board, Limiter *limiter);

typedef struct {
    SolveMode mode;
    Point first; /* a legal move; NO_POINT for any */
    int share;   /* the search for it may take one in so many of the nodes that are left */
} WinWanted;

/* Whether such a win was proven. If so, `line` is it. */
bool refuter_prove(Refuter *refuter, WinWanted wanted, SearchLine *line);
