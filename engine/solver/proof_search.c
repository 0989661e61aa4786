#include "engine/solver/proof_search.h"

#include "engine/solver/agenda.h"
#include "engine/solver/replay.h"

/* A position being searched. It keeps only the children that are still open. */
typedef struct {
    int left;
    Proof result;
    int longest;   /* of the refuted defences */
    Point refuted; /* the defence whose refutation the others copy */
    Agenda agenda;
    int count;
    AgendaItem children[MAX_CELLS + 1];
} Fork;

typedef struct {
    Proof proof;
    Numbers numbers; /* if the proof is unknown */
} Finding;

typedef struct {
    Odds odds;
    int32_t runner_up;
    AgendaItem *best; /* NULL if the agenda's next move is */
} Survey;

static Odds odds_of(Numbers numbers, bool attacks) {
    return attacks ? (Odds){numbers.proof, numbers.disproof}
                   : (Odds){numbers.disproof, numbers.proof};
}

static Numbers numbers_of(Odds odds, bool attacks) {
    return attacks ? (Numbers){odds.own, odds.other} : (Numbers){odds.other, odds.own};
}

static int32_t capped(int64_t number) { return number < ENDLESS ? (int32_t)number : ENDLESS - 1; }

/* Returns false if the proof leaves the move open. */
static bool close_move(Fork *fork, Point move, Proof proof) {
    if (proof.result == SOLVED_UNKNOWN) return false;
    if (fork->agenda.attacks) {
        if (proof.result == SOLVED_WIN) fork->result = (Proof){SOLVED_WIN, proof.plies + 1, move};
    } else if (proof.result == SOLVED_NONE) {
        fork->result = proof;
    } else if (move != PASS) {
        fork->longest = max_int(fork->longest, proof.plies + 1);
    }
    return true;
}

static bool is_four(const Board *board, Point move) {
    return move != PASS && board_threat(board, move, board->to_play) >= THREAT_FOUR;
}

static void note_refuted(const Board *board, Fork *fork, Point move, Proof proof) {
    if (proof.result == SOLVED_WIN && fork->refuted != PASS && !is_four(board, move))
        fork->refuted = move;
}

static Proof replay_after(Prover *prover, Point move, Point model, int left) {
    Board *board = prover->vcf.board;
    uint64_t twin =
        is_four(board, move) ? 0 : board_hash_after(board, move) ^ board_hash_after(board, model);
    board_make(board, move);
    Proof proof = replay_attack(prover, left, twin);
    board_undo(board);
    return proof;
}

static void take_up_next(Prover *prover, Fork *fork) {
    const Board *board = prover->vcf.board;
    AgendaItem item = agenda_take(&fork->agenda, board);
    int left = plies_after_a_move(fork->left);
    ProofEntry entry = prover_probe(prover, board_hash_after(board, item.move));
    Proof proof = proof_within(&entry, left);
    note_refuted(board, fork, item.move, proof);
    if (close_move(fork, item.move, proof)) return;
    if (entry.bound == left) item.odds = odds_of(entry.numbers, fork->agenda.attacks);
    else if (fork->agenda.is_at_others) item.odds.own = 1;
    fork->children[fork->count++] = item;
}

static Survey survey(Fork *fork) {
    const AgendaItem *next = &fork->agenda.next;
    int32_t own = next->move ? next->odds.own : ENDLESS;
    int64_t other = agenda_rest(&fork->agenda), most = other;
    Survey now = {{own, 0}, ENDLESS, NULL};
    for (AgendaItem *child = fork->children; child < fork->children + fork->count; child++) {
        own = child->odds.own;
        other += child->odds.other;
        if (child->odds.other > most) most = child->odds.other;
        if (own <= now.odds.own) now = (Survey){{own, 0}, now.odds.own, child};
        else now.runner_up = min_int(now.runner_up, own);
    }
    /* The refutations of a position's defences have much in common, so their sum overstates. */
    now.odds.other = capped(fork->agenda.attacks ? other : (most + other) / 2);
    return now;
}

static Finding explore(Prover *prover, int left, Numbers limits);

static void explore_best(Prover *prover, Fork *fork, Survey now, Odds limits) {
    Board *board = prover->vcf.board;
    AgendaItem *child = now.best;
    bool attacks = fork->agenda.attacks;
    int left = plies_after_a_move(fork->left);
    Finding found = {0};
    if (!attacks && fork->refuted && child->move != PASS &&
        prover_probe(prover, board_hash_after(board, child->move)).bound != left)
        found.proof = replay_after(prover, child->move, fork->refuted, left);
    if (found.proof.result == SOLVED_UNKNOWN) {
        /* Going a little past the runner-up saves switching back and forth between the two. */
        int64_t past_runner_up = (int64_t)now.runner_up + now.runner_up / 4 + 1;
        Odds own_limits = {(int32_t)(past_runner_up < limits.own ? past_runner_up : limits.own),
                           limits.other - now.odds.other + child->odds.other};
        board_make(board, child->move);
        found = explore(prover, left, numbers_of(own_limits, attacks));
        board_undo(board);
    }
    note_refuted(board, fork, child->move, found.proof);
    if (close_move(fork, child->move, found.proof)) *child = fork->children[--fork->count];
    else child->odds = odds_of(found.numbers, attacks);
}

/* Returns the fork's odds if it is still open when one of them reaches its limit. */
static Odds work_on(Prover *prover, Fork *fork, Odds limits) {
    for (;;) {
        Survey now = survey(fork);
        if (fork->result.result != SOLVED_UNKNOWN) return now.odds;
        bool is_stuck = !now.best && now.odds.own >= ENDLESS - 1;
        bool is_at_limit = now.odds.own >= limits.own || now.odds.other >= limits.other ||
                           prover->vcf.limiter->stop;
        if (!fork->count && !fork->agenda.next.move)
            fork->result = fork->agenda.attacks ? (Proof){.result = SOLVED_NONE}
                                                : (Proof){SOLVED_WIN, fork->longest, NO_POINT};
        else if (is_at_limit && !is_stuck) return now.odds;
        else if (now.best) explore_best(prover, fork, now, limits);
        else take_up_next(prover, fork);
    }
}

static Finding explore(Prover *prover, int left, Numbers limits) {
    Limiter *limiter = prover->vcf.limiter;
    uint64_t nodes_before = limiter->nodes;
    ProofEntry known = prover_probe(prover, prover->vcf.board->hash);
    Finding found = {proof_within(&known, left), .numbers = {1, 1}};
    if (found.proof.result != SOLVED_UNKNOWN || limiter_tick(limiter)) return found;
    bool is_resumed = known.bound == left;
    if (!is_resumed &&
        (found.proof = prover_settle_statically(prover, left)).result != SOLVED_UNKNOWN)
        return found;

    Fork fork;
    fork.left = left;
    fork.result = (Proof){0};
    fork.refuted = NO_POINT;
    fork.count = 0;
    if (agenda_open(&fork.agenda, prover, left, known.move)) {
        bool attacks = fork.agenda.attacks;
        fork.longest = fork.agenda.least_plies;
        while (is_resumed && fork.agenda.taken < known.listed && fork.agenda.next.move)
            take_up_next(prover, &fork);
        found.numbers = numbers_of(work_on(prover, &fork, odds_of(limits, attacks)), attacks);
    } else if (!limiter->stop) { /* which may have hidden the threat */
        fork.result.result = SOLVED_NONE;
    }
    found.proof = prover_note(prover, left, fork.result);
    ProofEntry *entry = prover_entry(prover);
    entry->work = (uint32_t)capped(entry->work + (int64_t)(limiter->nodes - nodes_before));
    if (found.proof.result == SOLVED_UNKNOWN && (is_resumed || !limiter->stop)) {
        entry->numbers = found.numbers;
        entry->bound = (int16_t)left;
        entry->listed = (int16_t)fork.agenda.taken;
    }
    return found;
}

static Proof settle(Prover *prover, Colour attacker, int left) {
    prover->attacker = attacker;
    Proof proof = prover_known(prover, left);
    return proof.result != SOLVED_UNKNOWN
               ? proof
               : explore(prover, left, (Numbers){ENDLESS, ENDLESS}).proof;
}

Proof prove_win(Prover *prover, int left) {
    return settle(prover, prover->vcf.board->to_play, left);
}

Proof prove_loss(Prover *prover, int left) {
    return settle(prover, opponent_of(prover->vcf.board->to_play), left);
}

Proof prove_move(Prover *prover, Point move, int left) {
    Board *board = prover->vcf.board;
    if (board_threat(board, move, board->to_play) == THREAT_FIVE)
        return (Proof){SOLVED_WIN, 1, move};
    board_make(board, move);
    Proof proof = prove_loss(prover, plies_after_a_move(left));
    board_undo(board);
    return proof.result == SOLVED_WIN ? (Proof){SOLVED_WIN, proof.plies + 1, move} : proof;
}

Proof prove_refutation(Prover *prover, Point move, int left) {
    Board *board = prover->vcf.board;
    if (board_threat(board, move, board->to_play) == THREAT_FIVE)
        return (Proof){.result = SOLVED_NONE};
    prover->attacker = opponent_of(board->to_play);
    Proof proof = replay_after(prover, move, PASS, left);
    if (proof.result == SOLVED_WIN) return proof;
    board_make(board, move);
    proof = prove_win(prover, left);
    board_undo(board);
    return proof;
}
