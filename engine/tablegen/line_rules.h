/* The rules along one line, in their plain form. Only the table generator runs them. */
#pragma once

#include "engine/board/line.h"
#include "engine/fs05/lag.h"

/* Answers are remembered by window state; a LineJudge starts zeroed. */
typedef struct {
    Rule rule;
    Colour colour;
    const uint16_t *state_before, *state_after;
    uint8_t known_shape[WINDOW_STATES], known_lag[WINDOW_STATES];
} LineJudge;

/* Both judge a stone of the judge's colour put on the window's centre. */
Shape judge_shape(LineJudge *judge, Window window);
Lag judge_lag(LineJudge *judge, Window window);
