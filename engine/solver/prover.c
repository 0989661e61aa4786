#include "engine/solver/prover.h"

#include "engine/board/referee.h"
#include "engine/board/threats.h"

static const Proof no_win = {.result = SOLVED_NONE}, unknown = {.result = SOLVED_UNKNOWN};

Prover prover_start(Board *board, Nnue *nnue, Limiter *limiter, void *memory, size_t bytes) {
    /* Up to an eighth of the memory remembers failed fours. */
    size_t failures = 1;
    while (2 * failures * sizeof(uint64_t) <= bytes / 8) failures *= 2;
    return (Prover){
        .vcf = {board, limiter, memory, .failure_mask = failures - 1, .uses_quick_vcf = true},
        .nnue = nnue,
        .table = proof_table_in((uint64_t *)memory + failures, bytes - failures * sizeof(uint64_t)),
        .mode = SOLVE_ANY,
    };
}

Proof prover_note(Prover *prover, int left, Proof proof) {
    if (proof.result == SOLVED_UNKNOWN || prover->forgets) return proof;
    ProofEntry *entry = prover_entry(prover);
    if (proof.result == SOLVED_NONE) {
        entry->ruled_out = (int16_t)max_int(entry->ruled_out, left);
    } else if (!entry->plies || proof.plies < entry->plies) {
        entry->plies = (int16_t)proof.plies;
        entry->move = (int16_t)proof.move;
        if (prover->needs_threats) {
            prover->needs_threats = false;
            prover_note(prover, left, proof);
            prover->needs_threats = true;
        }
    }
    return proof;
}

int prover_fours(Prover *prover, VcfMode mode, int left) {
    prover->vcf.most_plies = left == ANY_LENGTH ? 0 : left;
    return vcf_find(&prover->vcf, mode);
}

static Proof proven_by_the_search(Prover *prover, int left) {
    const Board *board = prover->vcf.board;
    if (!prover->searched || prover->mode != SOLVE_ANY) return unknown;
    TtEntry entry = tt_view_probe(prover->searched, board->hash, 0);
    if (!tt_is_proof(entry)) return unknown;
    if ((entry.score > 0) != (board->to_play == prover->attacker)) return no_win;
    int plies = abs(score_mate(entry.score));
    bool has_move = entry.score < 0 || board_is_empty(board, entry.move);
    return plies <= left && has_move ? (Proof){SOLVED_WIN, plies, entry.move} : unknown;
}

static Proof settle_attack(Prover *prover, int left) {
    const Board *board = prover->vcf.board;
    Point five = threats_find(board, board->to_play, THREAT_FIVE);
    if (five && left >= 1) return (Proof){SOLVED_WIN, 1, five};
    if (left < 3 || !referee_can_move(board)) return no_win;
    int plies = prover_fours(prover, VCF_QUICK, left);
    if (plies) return (Proof){SOLVED_WIN, plies, prover->vcf.line[0]};
    return proven_by_the_search(prover, left);
}

static Proof settle_defence(Prover *prover, int left) {
    const Board *board = prover->vcf.board;
    if (left < 2 || board_has(board, board->to_play, THREAT_FIVE) || !referee_can_move(board))
        return no_win;
    if (board_has(board, prover->attacker, THREAT_FIVE)) return proven_by_the_search(prover, left);
    if (left < 4 || prover->mode == SOLVE_FOURS) return no_win;
    prover->vcf.most_plies = 0;
    return vcf_quick_plies(&prover->vcf) ? no_win : proven_by_the_search(prover, left);
}

Proof prover_settle_statically(Prover *prover, int left) {
    bool attacks = prover->vcf.board->to_play == prover->attacker;
    return prover_note(prover, left,
                       attacks ? settle_attack(prover, left) : settle_defence(prover, left));
}

Proof prover_known(Prover *prover, int left) {
    if (prover->forgets) return prover_settle_statically(prover, left);
    ProofEntry entry = prover_probe(prover, prover->vcf.board->hash);
    Proof proof = proof_within(&entry, left);
    return proof.result != SOLVED_UNKNOWN ? proof : prover_settle_statically(prover, left);
}
