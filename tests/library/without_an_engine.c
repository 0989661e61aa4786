/* A program that uses the other five public headers, as written against the first release. It must
 * build and print the same for ever, so do not adapt it to a change. */
#include <stdio.h>

#include "engine/board/referee.h"
#include "engine/clock/time_control.h"
#include "engine/fs05/move.h"
#include "engine/search/level.h"
#include "engine/solver/solver.h"

int main(void) {
    static Board board;
    static Grids grids;
    static SearchResult searched;
    static SolveResult solved;
    Position position = {.size = 15, .rule = RULE_CARO};
    for (int i = 0; i < 3; i++) {
        position_play(&position, point_at(6 + i, 7));
        position_play(&position, point_at(0, 3 * i));
    }
    board_setup(&board, &position);
    PointSet legal = referee_legal_moves(&board);
    grids_compute(&board, &grids);
    printf("fs05 row %d\n", point_y(fs05_choose(&board, &grids, &legal, 0).move));

    Table table;
    if (!table_create(&table, table_bytes_for(5000, 1 << 20))) return 1;
    for (int level = 0; level <= MAX_LEVEL; level += MAX_LEVEL) {
        SearchTask task = {position, legal, {INFINITY, 5000, 0, false}, .table = &table};
        table_age(&table);
        if (!level_search(&task, level, 0, &searched)) return 1;
        printf("level %d mate %d\n", level, score_mate(searched.lines[0].score));
    }
    table_destroy(&table);

    if (!solve_run(&(SolveTask){position, SOLVE_FOURS, .deadline = INFINITY}, &solved)) return 1;
    printf("solved in %d\n", solved.own.plies);
    Clock clock = {.has_time_left = true, .time_left = 60000};
    printf("budget %.0f\n",
           time_control_plan(&clock, &(TimeControl)TIME_CONTROL_DEFAULTS, 3, 20).budget);
    return 0;
}
