/* Rates a puzzle by letting the levels try it. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/question.h"
#include "engine/board/position.h"

typedef struct {
    int level; /* from which on the levels mostly play a solution; at most MAX_LEVEL */
    uint64_t nodes;
    AnswerStatus status;
} Difficulty;

/* `solutions` are the first moves that are known to win within `mate` plies. The result is the same
 * however the position is turned. */
Difficulty difficulty_of(Engine *engine, const Occasion *occasion, const Position *position,
                         int mate, const PointSet *solutions, double spare_nodes);
