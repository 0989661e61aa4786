#include "engine/analysis/draw_rate.h"

#include "engine/analysis/resources.h"
#include "engine/board/referee.h"

/* The network learns from very short searches. In timed games, a draw's odds are this much higher.
 */
#define TIMED_DRAW_ODDS 2.8

typedef struct {
    Nnue nnue;
    Board board;
} Lookout;

static bool has_room_for_a_five(const Board *board) {
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));)
        if (board->cells[point].shapes) return true;
    return false;
}

/* The network is asked at the end of the line, where it knows most. */
static double draw_share_after(Lookout *lookout, const SearchLine *line) {
    Board *board = &lookout->board;
    for (int i = 0; i < line->length; i++) board_make(board, line->moves[i]);
    bool is_drawn = !referee_can_move(board) || !has_room_for_a_five(board);
    /* It has never been shown a position with a four on the board. */
    while (board->ply &&
           (board_has(board, BLACK, THREAT_FIVE) || board_has(board, WHITE, THREAT_FIVE)))
        board_undo(board);
    double share = is_drawn ? 1 : nnue_draw_share(&lookout->nnue, board);
    while (board->ply) board_undo(board);
    return TIMED_DRAW_ODDS * share / (TIMED_DRAW_ODDS * share + 1 - share);
}

bool add_draw_rates(const Engine *engine, const Position *position, SearchLine *lines, int count) {
    Lookout *lookout = aligned_alloc(_Alignof(Lookout), sizeof *lookout);
    if (!lookout) return false;
    board_setup(&lookout->board, position);
    nnue_reset(&lookout->nnue, &lookout->board, engine->network, engine->kernels);
    for (SearchLine *line = lines; line < lines + count; line++) {
        double rate = score_win_rate(line->score);
        line->draw_rate = score_is_decisive(line->score)
                              ? 0
                              : 2 * fmin(rate, 1 - rate) * draw_share_after(lookout, line);
    }
    free(lookout);
    return true;
}
