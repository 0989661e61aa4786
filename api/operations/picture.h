/* The diagram of a request's game, to which an operation adds what it found. */
#pragma once

#include "api/operations/operation.h"
#include "api/reports/diagram.h"

typedef struct {
    Diagram diagram;
    Buffer caption;
    Point line[MAX_GAME_MOVES];
    Outcome outcome; /* of the line */
} Picture;

static inline const char *side_name(Colour colour) { return colour == BLACK ? "Black" : "White"; }

/* The caption says how a finished game ended, and otherwise is empty. */
void picture_start(Picture *picture, const Request *request);

/* Draws a line down to its five, and explains a block that renju forbids, after what the caption
 * says already. A threat is a line of the opponent's, after a pass. */
void picture_add_win(Picture *picture, const Point *line, int length, bool is_threat);

/* "Black to play and win", and how. */
void picture_tell_win(Picture *picture, Point move, int plies);

/* Writes the picture, and frees it. */
void picture_finish(Picture *picture, Buffer *out);
