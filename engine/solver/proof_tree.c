/* A node's `otherwise` is the win against a pass. It is held to each reply by playing it through
 * exactly as it is written, and the replies that it fails against are listed. */
#include "engine/solver/proof_tree.h"

#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/solver/options.h"
#include "engine/solver/proof_search.h"
#include "engine/tactics/move_picker.h"

enum { MOST_OTHERWISE_NODES = MAX_PROOF_NODES / 8, SHORTENING_NODES = 300 };

typedef struct {
    Prover *prover;
    Board *board;
    ProofTree *tree;
    int most_nodes;
    int16_t parents[MAX_PROOF_NODES];
} Builder;

static bool holds(Builder *builder, int index);

static bool holds_after(Builder *builder, Point reply, int index) {
    board_make(builder->board, reply);
    bool held = index && holds(builder, index);
    board_undo(builder->board);
    return held;
}

/* The legal replies that might matter to the node's `otherwise`. */
static PointSet replies_to_check(const Builder *builder, int otherwise) {
    const Board *board = builder->board;
    const ProofNode *answer = &builder->tree->nodes[otherwise];
    if (!otherwise || answer->plies > 1 || rule_is_caro(board->rule) ||
        board_threat(board, answer->move, opponent_of(board->to_play)) != THREAT_FIVE)
        return referee_legal_moves(board);
    PointSet block = {0};
    set_add_if(&block, answer->move, board_allows(board, answer->move, board->to_play));
    return block;
}

static bool answers_every_reply(Builder *builder, const ProofNode *node) {
    Board *board = builder->board;
    const ProofNode *nodes = builder->tree->nodes;
    if (board_has(board, board->to_play, THREAT_FIVE) || !referee_can_move(board)) return false;
    PointSet unlisted = replies_to_check(builder, node->otherwise);
    for (int index = node->first_answer; index; index = nodes[index].next_answer) {
        Point reply = nodes[index].reply;
        set_remove(&unlisted, reply);
        if (board_is_empty(board, reply) && board_allows(board, reply, board->to_play) &&
            !holds_after(builder, reply, index))
            return false;
    }
    SetCursor cursor = set_cursor(&unlisted);
    for (Point reply; (reply = set_next(&cursor));)
        if (!holds_after(builder, reply, node->otherwise)) return false;
    return true;
}

/* Whether a whole subtree wins on the board as it is now. */
static bool holds(Builder *builder, int index) {
    Board *board = builder->board;
    const ProofNode *node = &builder->tree->nodes[index];
    if (!board_is_empty(board, node->move) || !board_allows(board, node->move, board->to_play))
        return false;
    Threat threat = board_threat(board, node->move, board->to_play);
    if (threat == THREAT_FIVE) return true;
    if (node->plies == 1 || !is_of_mode(builder->prover, node->move) ||
        (threat < THREAT_FOUR && limiter_tick(builder->prover->vcf.limiter)))
        return false;
    board_make(board, node->move);
    bool held = answers_every_reply(builder, node);
    board_undo(board);
    return held;
}

/* A short win makes a small tree. */
static Proof short_win(Prover *prover, int left) {
    Proof best = prove_win(prover, left);
    uint64_t limit = limiter_narrow(prover->vcf.limiter, SHORTENING_NODES);
    for (Proof proof = best; proof.result == SOLVED_WIN && (best = proof).plies > 3;)
        proof = prove_win(prover, proof.plies - 2);
    limiter_widen(prover->vcf.limiter, limit);
    return best;
}

/* Returns the new node, which is cut; or 0. */
static int add_answer(Builder *builder, int parent, Point reply) {
    ProofTree *tree = builder->tree;
    if (tree->count >= builder->most_nodes) return 0;
    int left = tree->nodes[parent].plies - 2;
    if (reply != PASS) prove_refutation(builder->prover, reply, left);
    board_make(builder->board, reply);
    Proof proof = short_win(builder->prover, left);
    board_undo(builder->board);
    if (proof.result != SOLVED_WIN) return 0;
    builder->parents[tree->count] = (int16_t)parent;
    tree->nodes[tree->count] = (ProofNode){(int16_t)reply, (int16_t)proof.move,
                                           (int16_t)proof.plies, .is_cut = proof.plies > 1};
    return tree->count++;
}

static bool expand(Builder *builder, int index);

static bool expand_whole(Builder *builder, int index) {
    const ProofNode *nodes = builder->tree->nodes;
    board_make(builder->board, nodes[index].reply);
    bool is_whole = expand(builder, index);
    board_make(builder->board, nodes[index].move);
    for (int child = nodes[index].first_answer; child && is_whole; child = nodes[child].next_answer)
        is_whole = expand_whole(builder, child);
    board_undo(builder->board);
    board_undo(builder->board);
    return is_whole;
}

/* It is whole or not there, since only a whole subtree can be played through. */
static int add_otherwise(Builder *builder, int parent) {
    ProofTree *tree = builder->tree;
    const Board *board = builder->board;
    if (!board_has(board, opponent_of(board->to_play), THREAT_FIVE) && !pass_is_a_fair_test(board))
        return 0;
    int count = tree->count, most_nodes = builder->most_nodes;
    builder->most_nodes = min_int(most_nodes, count + MOST_OTHERWISE_NODES);
    int index = add_answer(builder, parent, PASS);
    if (!index || !expand_whole(builder, index)) tree->count = count;
    builder->most_nodes = most_nodes;
    return tree->count > count ? index : 0;
}

static bool add_answers(Builder *builder, int index) {
    ProofNode *node = &builder->tree->nodes[index];
    node->otherwise = (int16_t)add_otherwise(builder, index);
    PointSet replies = replies_to_check(builder, node->otherwise);
    MovePicker picker;
    picker_start(&picker, builder->prover->nnue, builder->board, NULL, &replies, false);
    int16_t *link = &node->first_answer;
    int policy = 0;
    for (Point reply; (reply = picker_next(&picker, &policy));) {
        if (holds_after(builder, reply, node->otherwise)) continue;
        if (builder->prover->vcf.limiter->stop ||
            !(*link = (int16_t)add_answer(builder, index, reply)))
            return false;
        link = &builder->tree->nodes[*link].next_answer;
    }
    return true;
}

/* The board is before the node's move. On failure the node stays cut. */
static bool expand(Builder *builder, int index) {
    ProofNode *node = &builder->tree->nodes[index];
    if (!node->is_cut) return true;
    int count = builder->tree->count;
    board_make(builder->board, node->move);
    node->is_cut = !add_answers(builder, index);
    board_undo(builder->board);
    if (!node->is_cut) return true;
    builder->tree->count = count;
    node->first_answer = node->otherwise = 0;
    return false;
}

static void go_to(Builder *builder, int index) {
    if (!index) return;
    int parent = builder->parents[index];
    go_to(builder, parent);
    board_make(builder->board, builder->tree->nodes[parent].move);
    board_make(builder->board, builder->tree->nodes[index].reply);
}

void proof_tree_build(Prover *prover, Proof proof, ProofTree *tree) {
    Builder builder = {prover, prover->vcf.board, tree, .most_nodes = MAX_PROOF_NODES};
    int ply = builder.board->ply;
    prover->attacker = builder.board->to_play;
    proof_tree_plant(proof, tree);
    for (int index = 0; index < tree->count && !prover->vcf.limiter->stop; index++) {
        if (!tree->nodes[index].is_cut) continue;
        go_to(&builder, index);
        expand(&builder, index);
        while (builder.board->ply > ply) board_undo(builder.board);
    }
}
