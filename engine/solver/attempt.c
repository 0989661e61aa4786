#include "engine/solver/attempt.h"

#include "engine/solver/proof_line.h"
#include "engine/solver/proof_search.h"

enum { LINE_NODES = 20000 };

/* A long win by fours is too hard to find again from each of its positions. */
static Proof note_fours(Prover *prover, int plies) {
    Board *board = prover->vcf.board;
    const Point *line = prover->vcf.line;
    int made = 0;
    for (; made < plies - 2; made++) {
        if (made % 2 == 0)
            prover_note(prover, plies, (Proof){SOLVED_WIN, plies - made, line[made]});
        board_make(board, line[made]);
    }
    while (made--) board_undo(board);
    return (Proof){SOLVED_WIN, plies, line[0]};
}

/* Fours leave so little choice that plain depth-first search is the quickest way through them. */
static Proof win_by_fours(Prover *prover, int left) {
    int plies = prover_fours(prover, VCF_CHAINED, left);
    if (!plies) plies = prover_fours(prover, VCF_COMPLETE, left);
    if (plies) return (Proof){SOLVED_WIN, plies, prover->vcf.line[0]};
    return (Proof){.result = prover->vcf.limiter->stop ? SOLVED_UNKNOWN : SOLVED_NONE};
}

static Proof win_by_any_move(Prover *prover, int left) {
    const Board *board = prover->vcf.board;
    prover->attacker = board->to_play;
    ProofEntry entry = prover_probe(prover, board->hash);
    Proof known = proof_within(&entry, left);
    if (known.result != SOLVED_UNKNOWN) return known;
    if (prover->mode == SOLVE_FOURS) {
        Proof proof = win_by_fours(prover, left);
        return proof.result == SOLVED_WIN ? note_fours(prover, proof.plies) : proof;
    }
    int plies = entry.key ? 0 : prover_fours(prover, VCF_CHAINED, left);
    return plies ? note_fours(prover, plies) : prove_win(prover, left);
}

static Proof win_as_told(Prover *prover, Point move, int left) {
    return move ? prove_move(prover, move, left) : win_by_any_move(prover, left);
}

static uint64_t nodes_left(const Prover *prover) {
    const Limiter *limiter = prover->vcf.limiter;
    return limiter->node_limit > limiter->nodes ? limiter->node_limit - limiter->nodes : 0;
}

/* Composed puzzles, and most wins in games, never let up. That is a far smaller tree to search. */
static Proof win_with(Prover *prover, Point move, int left) {
    if (prover->mode == SOLVE_ANY) {
        uint64_t limit = limiter_narrow(prover->vcf.limiter, nodes_left(prover) / 4 * 3);
        prover->needs_threats = true;
        Proof proof = win_as_told(prover, move, left);
        prover->needs_threats = false;
        limiter_widen(prover->vcf.limiter, limit);
        if (proof.result == SOLVED_WIN) return proof;
    }
    return win_as_told(prover, move, left);
}

Proof attempt_win(Prover *prover, Point move, int left, uint64_t nodes) {
    uint64_t limit = limiter_narrow(prover->vcf.limiter, nodes);
    Proof proof = win_with(prover, move, left);
    limiter_widen(prover->vcf.limiter, limit);
    return proof;
}

Proof attempt_refutation(Prover *prover, Point move, int left, uint64_t nodes) {
    Board *board = prover->vcf.board;
    uint64_t limit = limiter_narrow(prover->vcf.limiter, nodes);
    Proof proof;
    if (prover->mode == SOLVE_FOURS) {
        /* Not noted: hundreds of entries that nobody reads would each cost a page fault. */
        board_make(board, move);
        proof = win_by_fours(prover, left);
        board_undo(board);
    } else {
        proof = prove_refutation(prover, move, left);
    }
    limiter_widen(prover->vcf.limiter, limit);
    return proof;
}

static Solved try_bound(Prover *prover, Point move, int bound, uint64_t nodes, Proof *best,
                        int *ruled_out) {
    Proof proof = attempt_win(prover, move, bound, nodes);
    if (proof.result == SOLVED_WIN) *best = proof;
    if (proof.result == SOLVED_NONE) *ruled_out = bound + 1; /* a win takes an odd number */
    return proof.result;
}

static void close_in_from_below(Prover *prover, Point move, int left, Proof *best, int *ruled_out) {
    for (int bound = (*ruled_out + 1) | 1; bound <= min_int(left, MAX_CELLS); bound += 2)
        if ((best->result == SOLVED_WIN && bound >= best->plies) ||
            try_bound(prover, move, bound, nodes_left(prover), best, ruled_out) != SOLVED_NONE)
            return;
}

/* A win is often far easier to find within a tight bound than within a loose one. */
static void close_in_from_above(Prover *prover, Point move, Proof *best, int *ruled_out) {
    int step = 2;
    for (int bound = (*ruled_out + 1) | 1; bound < best->plies - 2; bound += step, step *= 2)
        try_bound(prover, move, bound, nodes_left(prover) / 3, best, ruled_out);
    while (best->plies - 2 > *ruled_out &&
           try_bound(prover, move, best->plies - 2, nodes_left(prover), best, ruled_out))
        continue;
}

void attempt_shorter(Prover *prover, Point move, int left, uint64_t nodes, Proof *best,
                     int *ruled_out) {
    Limiter *limiter = prover->vcf.limiter;
    uint64_t limit = limiter_narrow(limiter, best->result == SOLVED_WIN ? nodes / 4 : nodes);
    close_in_from_below(prover, move, left, best, ruled_out);
    limiter_widen(limiter, limit);
    if (best->result != SOLVED_WIN) return;
    limit = limiter_narrow(limiter, nodes / 4 * 3);
    close_in_from_above(prover, move, best, ruled_out);
    limiter_widen(limiter, limit);
}

bool attempt_line(Prover *prover, Proof win, Solution *solution) {
    Limiter *limiter = prover->vcf.limiter, spare = limiter_start(NULL, INFINITY, LINE_NODES);
    Solution read = {SOLVED_WIN, .plies = win.plies};
    prover->vcf.limiter = &spare;
    prover->attacker = prover->vcf.board->to_play;
    read.length = proof_line(prover, win.move, win.plies, read.line);
    prover->vcf.limiter = limiter;
    if (read.length) *solution = read;
    return read.length != 0;
}
