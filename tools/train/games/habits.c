#include "tools/train/games/habits.h"

#include "engine/board/referee.h"
#include "engine/board/threats.h"

static Habit what_is_due(const Board *board, PointSet *moves) {
    Colour us = board->to_play, them = opponent_of(us);
    *moves = threats_points(board, us, THREAT_FIVE);
    if (threats_find(board, us, THREAT_FIVE)) return HABIT_TAKES_FIVE;
    if (threats_stoppers(board, them, THREAT_FIVE, moves)) return HABIT_ANSWERS_FOUR;
    *moves = threats_points(board, us, THREAT_OPEN_FOUR);
    if (threats_find(board, us, THREAT_OPEN_FOUR)) return HABIT_TAKES_OPEN_FOUR;
    if (!threats_stoppers(board, them, THREAT_OPEN_FOUR, moves)) return HABIT_COUNT;
    if (!set_is_empty(moves)) set_unite(moves, &board->threats.fours[us]);
    return HABIT_ANSWERS_THREE;
}

void habits_count(Habits *habits, const Board *board, Point move) {
    PointSet moves, legal = referee_legal_moves(board);
    Habit habit = what_is_due(board, &moves);
    set_intersect(&moves, &legal);
    if (habit == HABIT_COUNT || set_is_empty(&moves)) return;
    habits->chances[habit]++;
    habits->taken[habit] += set_has(&moves, move);
}
