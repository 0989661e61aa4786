/* cc example.c $(pkg-config --cflags --libs gomoku) */
#include <stdio.h>

#include <engine/engine.h>

int main(void) {
    Engine *engine = engine_create(&(EngineOptions){.shared_table_bytes = 16 << 20}, NULL);
    if (!engine) return 1;

    /* Black has two open twos that cross, and White has wasted its moves in the corners. */
    const int moves[][2] = {{7, 7}, {0, 0}, {8, 7}, {14, 0}, {9, 6}, {0, 14}, {9, 5}, {14, 14}};
    MoveQuestion question = {.position = {.size = 15, .rule = RULE_FREESTYLE},
                             .limits.nodes = 50000};
    for (int i = 0; i < 8; i++)
        position_play(&question.position, point_at(moves[i][0], moves[i][1]));

    MoveAnswer answer;
    AnswerStatus status = engine_move(engine, &question, NULL, &answer);
    if (status == ANSWERED)
        printf("play %d,%d: win rate %.2f\n", point_x(answer.move), point_y(answer.move),
               score_win_rate(answer.search.lines[0].score));
    engine_destroy(engine);
    return status != ANSWERED;
}
