#include "tools/train/games/lesson.h"

#include "engine/board/referee.h"
#include "engine/nnue/table_rows.h"
#include "engine/tactics/defences.h"

bool lesson_at(Board *board, const Step *step, PointSet *moves) {
    Limiter limiter = limiter_start(NULL, INFINITY, 0);
    uint64_t failure = 0;
    Vcf vcf = {.board = board, .limiter = &limiter, .failures = &failure};
    if (step->bound == BOUND_NONE || board_has(board, opponent_of(board->to_play), THREAT_FIVE) ||
        vcf_find(&vcf, VCF_QUICK))
        return false;
    *moves = (PointSet){0};
    /* A node that failed low has no best move, and that of a lost position only delays the end. */
    if (step->bound == BOUND_UPPER || step->score < -SCORE_EVAL_LIMIT) return true;
    PointSet likely = referee_legal_moves(board);
    if (!defences_narrow(&vcf, policy_column(board), &likely)) set_intersect(&likely, &board->near);
    if (set_has(&likely, step->best)) *moves = likely;
    return true;
}
