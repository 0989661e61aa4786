/* Moves written by name: "h8i9", "h8_i9", "1. H8, I9 2. pass". */
#pragma once

#include "api/request/moves.h"

/* Takes one name, such as "j9", off `rest`. The point may lie off the board. */
bool move_text_take_name(Span *rest, int size, int *x, int *y);

/* Takes a move number off `rest`: "12.", "12)" or "12...". */
bool move_text_take_number(Span *rest);

/* Skips spaces, commas and semicolons. */
Span move_text_skip_separators(Span text);

/* Adds the moves in `text` to the game; anything else in it is refused. */
bool move_text_read(Span text, Game *game, Origin origin);
