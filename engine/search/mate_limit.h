/* A limit on the length of one side's wins. A search under it takes a later win for a draw, so it
 * looks for a quicker one with all its usual means. What it proves still holds without the limit.
 */
#pragma once

#include "engine/board/board.h"
#include "engine/nnue/score.h"

typedef struct {
    int last_ply; /* on which the five may be made; 0 for no limit */
    Colour winner;
} MateLimit;

static inline bool mate_limit_allows(MateLimit limit, const Board *board, int plies) {
    return !limit.last_ply || board->ply + plies <= limit.last_ply;
}

/* Whether the score of the side to move is a proven or presumed win that comes too late. */
static inline bool mate_limit_rejects(MateLimit limit, const Board *board, Score score) {
    return score_is_decisive(score) && (score > 0) == (board->to_play == limit.winner) &&
           abs(score_doubted(score)) < score_doubted(win_at(limit.last_ply));
}

static inline bool mate_limit_has_run_out(MateLimit limit, const Board *board) {
    if (!limit.last_ply) return false;
    int plies = board_has(board, limit.winner, THREAT_FIVE)        ? 1
                : board_has(board, limit.winner, THREAT_OPEN_FOUR) ? 3
                                                                   : 5;
    return !mate_limit_allows(limit, board, plies + (board->to_play != limit.winner));
}

/* As a Vcf's `most_plies`, for an attack that starts now, or after a pass. */
static inline int mate_limit_for_fours(MateLimit limit, const Board *board, Colour attacker) {
    if (!limit.last_ply || attacker != limit.winner) return 0;
    return max_int(limit.last_ply - board->ply - (attacker != board->to_play), 1);
}
