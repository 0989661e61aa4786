#include "engine/analysis/move.h"

#include "engine/analysis/move_search.h"
#include "engine/analysis/occasion.h"
#include "engine/board/referee.h"
#include "engine/clock/game_length.h"
#include "engine/search/level.h"

TimePlan move_time_plan(const MoveQuestion *question, const Occasion *occasion) {
    const Timing *timing = &question->timing;
    const Position *position = &question->position;
    TimePlan plan = {.remaining_moves = NAN, .suggested = NAN, .budget = INFINITY};
    if (timing->given)
        plan = time_control_plan(&timing->clock, &timing->control,
                                 position_count(position, position->to_play),
                                 timing->has_estimate ? timing->estimated_remaining_moves
                                                      : game_remaining_moves(position));
    Occasion whole = occasion_complete(occasion);
    plan.budget = fmin(plan.budget, occasion_budget(&whole, &question->limits));
    return plan;
}

static void list_forbidden(const Board *board, Forbidden *forbidden) {
    forbidden->count = 0;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; board->rule == RULE_RENJU && (point = set_next(&cursor));) {
        Foul foul = renju_foul(board, point);
        if (!foul) continue;
        forbidden->points[forbidden->count].point = point;
        forbidden->points[forbidden->count++].foul = foul;
    }
}

static bool is_in_range(const MoveQuestion *question) {
    bool picks = question->balances || question->variety > 0;
    return question_is_in_range(&question->position, &question->limits) &&
           level_is_in_range(question->level) && (unsigned)question->lines <= MAX_LINES &&
           question->variety >= 0 && question->variety <= MAX_VARIETY &&
           !(picks && question->level > 0);
}

AnswerStatus engine_move(Engine *engine, const MoveQuestion *question, const Occasion *occasion,
                         MoveAnswer *answer) {
    if (!is_in_range(question)) return ANSWER_OUT_OF_RANGE;
    Occasion whole = occasion_complete(occasion);
    Board board;
    board_setup(&board, &question->position);
    PointSet legal = referee_legal_moves(&board), choices = legal;
    set_subtract(&choices, &question->excluded);
    bool can_move = question->status == STATUS_ONGOING && !set_is_empty(&choices);

    list_forbidden(&board, &answer->forbidden);
    grids_compute(&board, &answer->grids);
    answer->defence = delay_defence(&board, &answer->grids);
    answer->fs05 = can_move
                       ? fs05_choose(&board, &answer->grids, &choices, (uint64_t)question->seed)
                       : (Fs05Choice){.move = NO_POINT};

    answer->plan = move_time_plan(question, &whole);
    answer->effort = (Effort){.budget_ms = answer->plan.budget};
    answer->searched = can_move && question->chooser == CHOOSER_SEARCH;
    answer->move_grid.rated = answer->searched && question->rates_moves ? legal : (PointSet){0};
    answer->search = (SearchResult){.lines = {{.length = 1, .moves = {answer->fs05.move}}},
                                    .line_count = can_move};
    answer->best = answer->search.lines[0];
    if (answer->searched && !move_search(engine, question, &whole, &choices, answer))
        return ANSWER_OUT_OF_MEMORY;

    answer->move = answer->search.lines[0].moves[0];
    if (can_move) {
        answer->outcome_after = referee_play(&board, answer->move);
        list_forbidden(&board, &answer->forbidden_after);
    }
    return ANSWERED;
}
