/* The Gomocup protocol: one line in, its reply out. No I/O happens here. */
#pragma once

#include "api/text/buffer.h"
#include "server/gomocup/brain.h"

typedef enum { BLOCK_NONE, BLOCK_BOARD, BLOCK_SETUP, BLOCK_SWAP2 } BlockKind;

typedef struct {
    Brain brain;
    Buffer out; /* the caller sends and empties it after each line */
    bool ended;
    double asked;         /* when the command now being answered arrived */
    char held_error[160]; /* from an INFO line, which may not be answered */

    /* Between BOARD and DONE. */
    BlockKind block;
    PointSet own, enemy; /* in swap2, Black and White */
    int block_stones;
    char block_error[160];
} Protocol;

/* The engine plays one game, and stays the caller's. */
void protocol_init(Protocol *protocol, Engine *engine, Host host);
void protocol_free(Protocol *protocol);
void protocol_line(Protocol *protocol, Span line);
