/* Puzzles that stand apart from their game, and the choice of those that are worth setting. */
#pragma once

#include "api/reports/report.h"

typedef struct {
    Puzzle puzzle;
    Position position;
    SearchLine solution;
} Exercise;

/* `index` is among the answer's puzzles. */
Exercise exercise_of(const Game *game, const ReviewAnswer *answer, int index);

/* What one game has to offer: of each combination, the first step that has only one solution and
 * is not trivial. It starts zeroed, and outlives the game. */
typedef struct {
    Buffer chosen; /* of Exercise */
    Buffer file;   /* empty, or the place's own copy of the name */
    Place place;
    Facts facts;
} Exercises;

void exercises_fill(Exercises *exercises, const Place *place, const ReviewedGame *review);
void exercises_free(Exercises *exercises);

static inline size_t exercises_count(const Exercises *exercises) {
    return exercises->chosen.length / sizeof(Exercise);
}
Exercise exercises_at(const Exercises *exercises, size_t index);
