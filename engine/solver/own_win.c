#include "engine/solver/own_win.h"

#include "engine/board/referee.h"
#include "engine/solver/options.h"
#include "engine/solver/proof_tree.h"

enum {
    SHORTENING_NODES_FOR_FOURS = 1000,
    SHORTENING_NODES = 12000,
    SHARE_FOR_RULING_OUT = 16,
    LEAST_NODES_FOR_A_MOVE = 200
};

static bool lists_moves(const OwnWin *own) { return own->extras.all || own->extras.asks_if_unique; }

void own_win_start(OwnWin *own, Prover *prover, const SolveTask *task, SolveResult *result) {
    memset(own, 0, offsetof(OwnWin, moves));
    own->prover = prover;
    own->result = result;
    own->extras = task->extras;
    own->left = task->plies ? task->plies : ANY_LENGTH;
    own->is_open = true;
    if (!lists_moves(own)) return;
    PointSet legal = referee_legal_moves(prover->vcf.board);
    SetCursor cursor = set_cursor(&legal);
    for (Point move; (move = set_next(&cursor));)
        if (is_of_mode(prover, move))
            own->moves[own->move_count++] = (FirstMove){.proof.move = move};
}

static Proof best_win(const OwnWin *own) {
    const Solution *solution = &own->result->own;
    return (Proof){solution->result, solution->plies, solution->line[0]};
}

static bool improves(const OwnWin *own, Proof proof) {
    const Solution *solution = &own->result->own;
    return proof.result == SOLVED_WIN && proof.plies <= own->left &&
           (solution->result != SOLVED_WIN || proof.plies < solution->plies);
}

static void note_new_win(OwnWin *own) {
    Proof win = best_win(own);
    own->is_open = false;
    own->needs_tree = own->extras.tree;
    if (own->extras.tree) proof_tree_plant(win, &own->result->tree);
    if (own->extras.asks_if_unique) own->left = win.plies;
    for (FirstMove *first = own->moves; first < own->moves + own->move_count; first++) {
        if (first->proof.move == win.move) first->proof = win;
        else if (first->proof.plies > own->left) first->proof = (Proof){.move = first->proof.move};
    }
}

static void keep(OwnWin *own, Proof proof) {
    if (improves(own, proof) && attempt_line(own->prover, proof, &own->result->own))
        note_new_win(own);
}

static void shorten(OwnWin *own, Proof best, uint64_t nodes) {
    Proof longer = best;
    attempt_shorter(own->prover, NO_POINT, own->left, nodes, &best, &own->result->ruled_out);
    keep(own, best);
    keep(own, longer);
}

static void rule_out(OwnWin *own, int plies) {
    own->result->ruled_out = plies;
    own->is_open = false;
    own->move_count = 0;
    /* With quiet moves, ruling out every length would mean solving the game. */
    own->may_be_endless = plies != ANY_LENGTH && own->prover->mode != SOLVE_ANY;
    if (plies == ANY_LENGTH) own->result->own.result = SOLVED_NONE;
}

/* The first win found may wander through threats that it does not need. */
static void polish(OwnWin *own, Proof win) {
    bool is_easy = own->prover->mode == SOLVE_FOURS;
    shorten(own, win,
            is_easy ? SHORTENING_NODES_FOR_FOURS
                    : SHORTENING_NODES + own->prover->vcf.limiter->nodes / 8);
}

static void look_for_a_win(OwnWin *own, uint64_t nodes) {
    Proof proof = attempt_win(own->prover, NO_POINT, own->left, nodes);
    if (proof.result == SOLVED_WIN) polish(own, proof);
    else if (proof.result == SOLVED_UNKNOWN) shorten(own, proof, nodes / SHARE_FOR_RULING_OUT);
    if (proof.result == SOLVED_NONE || own->result->ruled_out >= own->left)
        rule_out(own, own->left);
}

static void look_beyond_the_depth(OwnWin *own, uint64_t nodes) {
    Solved longer = attempt_win(own->prover, NO_POINT, ANY_LENGTH, nodes).result;
    own->may_be_endless = longer == SOLVED_UNKNOWN;
    if (longer == SOLVED_NONE) rule_out(own, ANY_LENGTH);
}

static bool needs_work(const OwnWin *own, const FirstMove *first) {
    return first->proof.result == SOLVED_UNKNOWN ||
           (own->extras.shortest && first->ruled_out < first->proof.plies - 1);
}

static int moves_needing_work(const OwnWin *own) {
    int count = 0, wins = 0;
    for (int i = 0; i < own->move_count; i++) {
        count += needs_work(own, &own->moves[i]);
        wins += own->moves[i].proof.result == SOLVED_WIN;
    }
    return own->extras.asks_if_unique && wins > 1 ? 0 : count;
}

/* Returns false if the move is refuted. */
static bool try_first_move(OwnWin *own, FirstMove *first, uint64_t nodes) {
    Point move = first->proof.move;
    if (first->proof.result == SOLVED_UNKNOWN) {
        Proof proof = attempt_win(own->prover, move, own->left, nodes);
        if (proof.result != SOLVED_WIN) return proof.result == SOLVED_UNKNOWN;
        first->proof = proof;
    }
    first->ruled_out = max_int(first->ruled_out, own->result->ruled_out);
    attempt_shorter(own->prover, move, own->left, nodes, &first->proof, &first->ruled_out);
    keep(own, first->proof);
    return true;
}

static void try_first_moves(OwnWin *own, uint64_t nodes) {
    uint64_t ration = LEAST_NODES_FOR_A_MOVE + nodes / (uint64_t)moves_needing_work(own);
    for (int i = own->move_count - 1; i >= 0 && !own->prover->vcf.limiter->stop; i--)
        if (needs_work(own, &own->moves[i]) && !try_first_move(own, &own->moves[i], ration))
            own->moves[i] = own->moves[--own->move_count];
}

static int quickest_first(const void *a, const void *b) {
    const Proof *first = a, *second = b;
    return first->plies != second->plies ? first->plies - second->plies
                                         : first->move - second->move;
}

static void list_winning_moves(const OwnWin *own) {
    WinningMoves *list = &own->result->winning_moves;
    list->count = 0;
    for (int i = 0; i < own->move_count; i++)
        if (own->moves[i].proof.result == SOLVED_WIN)
            list->moves[list->count++] = own->moves[i].proof;
    qsort(list->moves, (size_t)list->count, sizeof *list->moves, quickest_first);
    list->is_complete = lists_moves(own) && !own->is_open && list->count == own->move_count;
}

/* A tree starts over each time, so its ration doubles. */
static void grow_tree(OwnWin *own, uint64_t nodes) {
    Limiter *limiter = own->prover->vcf.limiter;
    uint64_t limit = limiter_narrow(limiter, own->tree_nodes = 2 * own->tree_nodes + 4 * nodes);
    proof_tree_build(own->prover, best_win(own), &own->new_tree);
    own->needs_tree = limiter->stop != STOP_NONE;
    limiter_widen(limiter, limit);
    if (!own->needs_tree || own->new_tree.count > own->result->tree.count)
        own->result->tree = own->new_tree;
}

static bool needs_shortening(const OwnWin *own) {
    return own->extras.shortest && own->result->own.result == SOLVED_WIN &&
           !solve_found_shortest(own->result);
}

void own_win_advance(OwnWin *own, uint64_t nodes) {
    if (own->is_open) look_for_a_win(own, nodes);
    if (own->may_be_endless) look_beyond_the_depth(own, nodes);
    if (needs_shortening(own)) shorten(own, best_win(own), nodes);
    if (!own->is_open && moves_needing_work(own)) try_first_moves(own, nodes);
    if (own->needs_tree) grow_tree(own, nodes);
    list_winning_moves(own);
}

void own_win_adopt(OwnWin *own, int mate, const Point *line, int length) {
    if (mate < 0) rule_out(own, ANY_LENGTH);
    if (mate > 0 && improves(own, (Proof){SOLVED_WIN, mate, line[0]})) {
        Solution *solution = &own->result->own;
        *solution = (Solution){SOLVED_WIN, mate, .length = length};
        memcpy(solution->line, line, (size_t)length * sizeof(Point));
        note_new_win(own);
        polish(own, best_win(own));
    }
    list_winning_moves(own);
}

bool own_win_is_done(const OwnWin *own) {
    return !own->is_open && !own->may_be_endless && !needs_shortening(own) &&
           !moves_needing_work(own) && !own->needs_tree;
}
