/* A self-play game, one a line:
 *
 *     NUMBER RULE SIZE STATUS h8 i9 j8:35 k7:-20:k8 ...
 *
 * A bare name is a move of the random opening. A searched move has its score for the mover, and
 * then the best move if a different one was played for variety. */
#pragma once

#include <stdio.h>

#include "api/text/buffer.h"
#include "engine/board/position.h"
#include "engine/eval/score.h"

/* Later moves are searched lightly, only to finish the game, and are not learnt from. */
enum { RECORD_TRAINING_PLIES = 80 };

typedef struct {
    Point played;
    Point best; /* NO_POINT in the opening */
    Score score;
} RecordMove;

typedef struct {
    int number, size, move_count;
    Rule rule;
    Status status;
    RecordMove moves[MAX_CELLS];
} Record;

void record_write(FILE *out, const Record *record);
bool record_parse(Span line, Record *record);
