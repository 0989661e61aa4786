#include "engine/solver/options.h"

#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/tactics/defences.h"

/* With fewer empty points, every one of them may harm the side that has to play on it. */
enum { ZUGZWANG_POINTS = 16 };

bool pass_is_a_fair_test(const Board *board) {
    bool has_room = board->ply + board->empty_count < MAX_HISTORY - 4;
    return has_room && (board->rule == RULE_FREESTYLE || board->empty_count >= ZUGZWANG_POINTS);
}

static bool prepares_a_four(const Board *board, Point point) {
    for (int d = 0; d < DIRECTIONS; d++)
        if (board_shape(board, point, board->to_play, d) >= SHAPE_CLOSED_THREE) return true;
    return false;
}

/* In renju a closed three is as good as an open one to White, if Black may not block its four. */
static bool aims_at_a_foul(Prover *prover, Point point) {
    Board *board = prover->vcf.board;
    if (!board_restricts(board, opponent_of(board->to_play)) || !prepares_a_four(board, point))
        return false;
    bool may_aim = false;
    for (int d = 0; d < DIRECTIONS; d++) {
        if (board_shape(board, point, WHITE, d) != SHAPE_CLOSED_THREE) continue;
        LineWalk walk = line_walk(&board->lines, board->rule, point, d);
        for (; walk.empties; walk.empties &= walk.empties - 1)
            may_aim |= !board_allows(board, walk_point(&walk), BLACK);
    }
    if (!may_aim) return false;
    board_make(board, point);
    board_make(board, PASS);
    bool aims = prover_fours(prover, VCF_COMPLETE, 3) != 0;
    board_undo(board);
    board_undo(board);
    return aims;
}

bool is_of_mode(Prover *prover, Point point) {
    const Board *board = prover->vcf.board;
    Threat threat = board_threat(board, point, board->to_play);
    if (prover->mode == SOLVE_ANY || threat >= THREAT_FOUR) return true;
    return prover->mode == SOLVE_FOURS_AND_THREES &&
           (threat >= THREAT_THREE || board_has(board, opponent_of(board->to_play), THREAT_FIVE) ||
            aims_at_a_foul(prover, point));
}

PointSet attacks_of(Prover *prover, int left) {
    const Board *board = prover->vcf.board;
    Colour us = board->to_play;
    const PointSet *fours = &board->threats.fours[us];
    PointSet moves = board->empty;
    bool must_block = threats_stoppers(board, opponent_of(us), THREAT_FIVE, &moves);
    if (left < 5 || prover->mode == SOLVE_FOURS) {
        set_intersect(&moves, fours);
        return moves;
    }
    if (must_block) return moves;
    defences_narrow(&prover->vcf, false, &moves);
    /* The next move must be a winning four. Only in renju can a stone off its lines make it one. */
    bool needs_three = left < 7 && pass_is_a_fair_test(board) &&
                       (board->rule != RULE_RENJU || set_is_empty(fours));
    if (prover->mode == SOLVE_ANY && !needs_three) return moves;
    PointSet attacks = {0};
    SetCursor cursor = set_cursor(&moves);
    for (Point point; (point = set_next(&cursor));)
        set_add_if(&attacks, point,
                   prover->mode == SOLVE_ANY ? prepares_a_four(board, point)
                                             : is_of_mode(prover, point));
    return attacks;
}

static int fours_after_a_pass(Prover *prover, VcfMode mode, int left) {
    Board *board = prover->vcf.board;
    board_make(board, PASS);
    int plies = prover_fours(prover, mode, plies_after_a_move(left));
    board_undo(board);
    return plies;
}

Defences defences_of(Prover *prover, int left) {
    const Board *board = prover->vcf.board;
    Defences defences = {.likely = board->empty};
    defences.plies = defences_or_blocks(&prover->vcf, false, &defences.likely);
    if (defences.plies) return defences;
    int plies = fours_after_a_pass(prover, VCF_QUICK, left);
    if (plies) set_intersect(&defences.likely, &prover->vcf.zone);
    else set_clear(&defences.likely);
    if (plies && prover->vcf.zone_is_exact && defences_can_narrow(board)) {
        defences.plies = plies + 1;
        return defences;
    }
    defences.others = board->empty;
    set_subtract(&defences.others, &defences.likely);
    defences.is_safe = !plies && !prover_allows_quiet_moves(prover) &&
                       !fours_after_a_pass(prover, VCF_CHAINED, ANY_LENGTH);
    return defences;
}
