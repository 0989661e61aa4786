/* Finds the short wins of a reviewed game. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/series.h"
#include "engine/analysis/solve.h"

typedef struct {
    Engine *engine;
    const Occasion *occasion;
    /* Asks the solver, within the review's limits. False if it has no answer. */
    bool (*solve)(void *context, SolveQuestion *question, SolveResult *found);
    void *context;
    double most_nodes; /* of the whole review */
} PuzzleHunt;

/* Fills the answer's puzzles, and shortens the series' wins where it can. */
AnswerStatus puzzles_find(const PuzzleHunt *hunt, Series *series, ReviewAnswer *answer);
