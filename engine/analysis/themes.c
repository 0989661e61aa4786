#include "engine/analysis/themes.h"

#include "engine/board/renju.h"
#include "engine/board/threats.h"

typedef struct {
    int fours, threes; /* lines that have one */
} Made;

/* Under renju, a three is none if Black may not make its open four. */
static bool can_become_open_four(const Board *board, Point stone, Colour colour, int direction) {
    for (int distance = 1 - REACH; distance < REACH; distance++) {
        Point point = stone + distance * direction_step(direction);
        if (board_is_empty(board, point) &&
            board_shape(board, point, colour, direction) == SHAPE_OPEN_FOUR &&
            board_allows(board, point, colour))
            return true;
    }
    return false;
}

static Made make_attack(Board *board, Point move) {
    Colour us = board->to_play;
    Shape shapes[DIRECTIONS] = {0};
    for (int d = 0; d < DIRECTIONS && move != PASS; d++)
        shapes[d] = board_shape(board, move, us, d);
    board_make(board, move);
    Made made = {0};
    for (int d = 0; d < DIRECTIONS; d++) {
        made.fours += shape_is_four(shapes[d]);
        made.threes += shape_is_three(shapes[d]) && can_become_open_four(board, move, us, d);
    }
    return made;
}

static bool must_block_with_a_foul(const Board *board) {
    Colour defender = board->to_play;
    PointSet blocks;
    return threats_stoppers(board, opponent_of(defender), THREAT_FIVE, &blocks) &&
           !set_is_empty(&blocks) && !board_allows(board, set_first(&blocks), defender);
}

static unsigned flag(Theme theme, bool holds) { return (unsigned)holds << theme; }

unsigned themes_of(const Position *position, const SearchLine *line) {
    Board board;
    board_setup(&board, position);
    Colour us = position->to_play;
    unsigned themes = 0;
    bool has_only_fours = true;
    for (int i = 0; i < line->length; i += 2) {
        Point move = line->moves[i];
        if (move != PASS && board_threat(&board, move, us) == THREAT_FIVE) break;
        bool blocks = board_has(&board, opponent_of(us), THREAT_FIVE);
        Made made = make_attack(&board, move);
        has_only_fours &= made.fours > 0;
        themes |= flag(THEME_THREES, made.threes && !made.fours) |
                  flag(THEME_QUIET_MOVE, !made.threes && !made.fours && !blocks) |
                  flag(THEME_FOUR_THREE, made.fours && made.threes) |
                  flag(THEME_DOUBLE_FOUR, made.fours > 1) |
                  flag(THEME_DOUBLE_THREE, made.threes > 1 && !made.fours) |
                  flag(THEME_FOUL_TRAP, must_block_with_a_foul(&board)) |
                  flag(THEME_COUNTER_FOUR, blocks);
        if (i + 1 < line->length) board_make(&board, line->moves[i + 1]);
    }
    if (themes & flag(THEME_QUIET_MOVE, true)) themes &= ~flag(THEME_THREES, true);
    return themes | flag(THEME_FOURS, has_only_fours);
}
