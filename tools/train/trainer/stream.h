/* Draws positions from files of self-play games. It holds one game at a time, so its memory does
 * not grow with the number of games. A game gives only a few positions at each visit, which keeps a
 * batch mixed without a shuffle buffer. */
#pragma once

#include "engine/board/board.h"
#include "tools/train/games/record.h"

typedef struct Stream Stream;

typedef struct {
    Position position;
    Point recent[2]; /* the last move, and the one before it */
    Step step;       /* that led here */
    float target;    /* the mover's expected score, or a bound on it */
    bool is_drawn;   /* the game ended so; it says nothing about a position of the search's tree */
} Sighting;

typedef struct {
    uint64_t seed;
    int32_t held_out;    /* 1 for only the games that are held out, and 0 for only the others */
    int32_t least_depth; /* of a position of the search's tree */
    double tree_share;   /* of the attempts to draw a position */
} StreamTerms;

/* Checks every file. Prints the cause and returns NULL if one is at fault, or none has a game of
 * the kind that is wanted. The paths must outlive the stream. */
Stream *stream_open(const char *const *paths, int count, const StreamTerms *terms);
void stream_close(Stream *stream);

int64_t stream_games(const Stream *stream);

/* The sighting's board, good until the next call. NULL if a file can no longer be read, or the
 * games hold no searched position. */
Board *stream_next(Stream *stream, Sighting *sighting);
