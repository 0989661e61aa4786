#include "engine/analysis/refutation.h"

#include "engine/analysis/resources.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/solver/attempt.h"
#include "engine/solver/proof_line.h"

enum { TABLE_WORDS = 1 << 15, SHORTENING_SHARE = 4, MOST_SHORTENING_NODES = 1000 };

struct Refuter {
    Prover prover;
    Nnue nnue;
    _Alignas(64) uint64_t table[TABLE_WORDS];
};

static bool can_stop_the_five(const Board *board) {
    PointSet blocks;
    if (board_has(board, board->to_play, THREAT_FIVE) ||
        !threats_stoppers(board, opponent_of(board->to_play), THREAT_FIVE, &blocks))
        return true;
    SetCursor cursor = set_cursor(&blocks);
    for (Point block; (block = set_next(&cursor));)
        if (board_allows(board, block, board->to_play)) return true;
    return false;
}

bool refutation_at_once(Board *board, Point move, SearchLine *line) {
    Colour winner = board->to_play;
    if (board_threat(board, move, winner) == THREAT_FIVE) {
        *line = (SearchLine){win_at(1), 1, .moves = {move}};
        return true;
    }
    bool wins = referee_play(board, move).status == STATUS_ONGOING && !can_stop_the_five(board);
    if (wins) {
        Point reply = threats_last_stand(board);
        board_make(board, reply);
        *line = (SearchLine){win_at(3), 3,
                             .moves = {move, reply, threats_find(board, winner, THREAT_FIVE)}};
        board_undo(board);
    }
    board_undo(board);
    return wins;
}

SearchLine refutation_from(Board *board, const SearchLine *line) {
    SearchLine legal = {.score = line->score};
    Status status = STATUS_ONGOING;
    while (legal.length < line->length && status == STATUS_ONGOING) {
        Point move = line->moves[legal.length];
        if (move == PASS || !board_allows(board, move, board->to_play)) break;
        legal.moves[legal.length++] = move;
        status = referee_play(board, move).status;
    }
    for (int i = 0; i < legal.length; i++) board_undo(board);
    if (status == STATUS_ONGOING) legal.score = score_doubted(legal.score);
    return legal;
}

Refuter *refuter_create(const Engine *engine, Board *board, Limiter *limiter) {
    Refuter *refuter = aligned_alloc(_Alignof(Refuter), sizeof *refuter);
    if (!refuter) return NULL;
    memset(refuter->table, 0, sizeof refuter->table);
    nnue_reset(&refuter->nnue, board, engine->network, engine->kernels);
    refuter->prover =
        prover_start(board, &refuter->nnue, limiter, refuter->table, sizeof refuter->table);
    return refuter;
}

static uint64_t share_of(const Limiter *limiter, int share) {
    return (limiter->node_limit - limiter->nodes) / (uint64_t)share;
}

bool refuter_prove(Refuter *refuter, WinWanted wanted, SearchLine *line) {
    Prover *prover = &refuter->prover;
    const Limiter *limiter = prover->vcf.limiter;
    if (limiter->stop) return false;
    prover->mode = wanted.mode;
    prover->attacker = prover->vcf.board->to_play;
    Proof proof = attempt_win(prover, wanted.first, ANY_LENGTH, share_of(limiter, wanted.share));
    if (proof.result != SOLVED_WIN) return false;

    /* The first win found may wander through threats that it does not need. */
    int ruled_out = 0;
    uint64_t nodes = share_of(limiter, SHORTENING_SHARE);
    attempt_shorter(prover, wanted.first, ANY_LENGTH,
                    nodes < MOST_SHORTENING_NODES ? nodes : MOST_SHORTENING_NODES, &proof,
                    &ruled_out);
    Point moves[MAX_PROOF_LINE];
    int length = proof_line(prover, proof.move, proof.plies, moves);
    if (!length || length > MAX_LINE_MOVES) return false;
    *line = (SearchLine){win_at(proof.plies), .length = length};
    memcpy(line->moves, moves, (size_t)length * sizeof *moves);
    return true;
}
