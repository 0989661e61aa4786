/* How often a player takes its plainest chances, and answers the opponent's. */
#pragma once

#include "engine/board/board.h"

typedef enum {
    HABIT_TAKES_FIVE,
    HABIT_ANSWERS_FOUR,
    HABIT_TAKES_OPEN_FOUR,
    HABIT_ANSWERS_THREE,
    HABIT_COUNT,
} Habit;

typedef struct {
    _Atomic int chances[HABIT_COUNT], taken[HABIT_COUNT];
} Habits;

/* Counts the move, which is not yet made, under the most urgent thing that it could have done. */
void habits_count(Habits *habits, const Board *board, Point move);
