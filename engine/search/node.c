/* The alpha-beta search below the root.
 *
 * A win or loss in the proven range is never a guess: a node reports a loss only after covering
 * every legal move, by search or by showing that it ignores a threat. */
#include <string.h>

#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/search/searcher.h"

typedef struct {
    Score alpha, beta, best_score;
    int depth, moves_tried;
    Point best_move;
    PointSet untried; /* moves that are neither searched nor known to lose */
} Node;

void searcher_start(Searcher *searcher, const Position *position, Table *table, Meter meter) {
    memset(searcher, 0, offsetof(Searcher, evaluator));
    searcher->table = table;
    searcher->meter = meter;
    searcher->vcf.board = &searcher->board;
    searcher->vcf.meter = &searcher->meter;
    searcher->vcf.failures = searcher->vcf_failures;
    searcher->vcf.failure_mask = VCF_FAILURE_SLOTS - 1;
    board_setup(&searcher->board, position);
    eval_reset(&searcher->evaluator, &searcher->board);
}

static Score search_after(Searcher *searcher, Point move, Score alpha, Score beta, int depth) {
    board_make(&searcher->board, move);
    Score score = -searcher_search(searcher, -beta, -alpha, depth);
    board_undo(&searcher->board);
    return score;
}

/* Answering a four costs no depth. */
static Score block_five(Searcher *searcher, Score alpha, Score beta, int depth) {
    const Board *board = &searcher->board;
    PointSet blocks;
    threats_stoppers(board, opponent_of(board->to_play), THREAT_FIVE, &blocks);
    Score best = loss_at(board->ply + 2);
    SetCursor cursor = set_cursor(&blocks);
    for (Point block; best < beta && (block = set_next(&cursor));)
        if (board_allows(board, block, board->to_play))
            best = max_int(best, search_after(searcher, block, max_int(alpha, best), beta, depth));
    return best;
}

static Score search_leaf(Searcher *searcher, Score beta) {
    Score score = eval_position(&searcher->evaluator, &searcher->board);
    if (score >= beta) return score;
    int plies = vcf_find(&searcher->vcf, VCF_QUICK);
    return plies ? win_at(searcher->board.ply + plies) : score;
}

/* Against an open three, all but its stoppers and our own fours lose at once. */
static bool narrow_to_defences(const Board *board, Node *node) {
    Colour them = opponent_of(board->to_play);
    PointSet defences;
    if (!threats_stoppers(board, them, THREAT_OPEN_FOUR, &defences)) return false;
    if (threats_depend_on_fouls(board, them)) return false;
    set_unite(&defences, &board->fours[board->to_play]);
    node->untried = defences;
    node->best_score = loss_at(board->ply + 4);
    return true;
}

/* Returns true when the node needs no more moves. */
static bool try_move(Searcher *searcher, Node *node, Point move) {
    int depth = node->depth - ONE_PLY;
    Score alpha = node->alpha, score = alpha + 1;
    set_remove(&node->untried, move);
    bool scouts = node->moves_tried++ > 0 && node->beta > alpha + 1;
    if (scouts) score = search_after(searcher, move, alpha, alpha + 1, depth);
    if (!scouts || (score > alpha && score < node->beta))
        score = search_after(searcher, move, alpha, node->beta, depth);
    if (searcher->meter.stop) return true;
    node->best_score = max_int(node->best_score, score);
    if (score > alpha) {
        node->alpha = score;
        node->best_move = move;
    }
    return score >= node->beta;
}

static bool try_moves(Searcher *searcher, Node *node, const PointSet *points) {
    MoveList list;
    searcher_order(searcher, points, &list);
    int merit = 0;
    for (Point move; (move = move_list_take(&list, &merit));)
        if (try_move(searcher, node, move)) return true;
    return false;
}

static void search_moves(Searcher *searcher, Node *node, Point hint) {
    const Board *board = &searcher->board;
    bool threatened = narrow_to_defences(board, node);
    if (set_has(&node->untried, hint) && board_allows(board, hint, board->to_play) &&
        try_move(searcher, node, hint))
        return;
    PointSet likely = node->untried;
    if (!threatened) set_intersect(&likely, &board->near);
    if (try_moves(searcher, node, &likely)) return;
    if (node->best_score < -SCORE_EVAL_LIMIT) try_moves(searcher, node, &node->untried);
}

static bool entry_settles(TableEntry entry, const Node *node) {
    if (entry.bound & BOUND_LOWER && entry.score >= node->beta)
        return entry.depth >= node->depth || entry.score >= SCORE_PROVEN;
    if (entry.bound & BOUND_UPPER && entry.score <= node->alpha)
        return entry.depth >= node->depth || entry.score <= -SCORE_PROVEN;
    return false;
}

static Score search_inner(Searcher *searcher, Score alpha, Score beta, int depth) {
    const Board *board = &searcher->board;
    Node node = {.alpha = alpha, .beta = beta, .best_score = -SCORE_INFINITE, .depth = depth};
    TableEntry entry = table_find(searcher->table, board->hash, board->ply);
    if (entry_settles(entry, &node)) return entry.score;

    node.untried = board->empty;
    search_moves(searcher, &node, entry.move);
    if (searcher->meter.stop) return SCORE_DRAW;
    Bound bound = node.best_score >= beta ? BOUND_LOWER
                  : node.best_move        ? BOUND_EXACT
                                          : BOUND_UPPER;
    table_store(searcher->table, board->hash, board->ply,
                (TableEntry){node.best_move, node.best_score, depth, bound});
    return node.best_score;
}

Score searcher_search(Searcher *searcher, Score alpha, Score beta, int depth) {
    const Board *board = &searcher->board;
    Colour us = board->to_play;
    if (meter_tick(&searcher->meter)) return SCORE_DRAW;
    if (board_has(board, us, THREAT_FIVE)) return win_at(board->ply + 1);
    if (!referee_can_move(board)) return SCORE_DRAW;
    if (board_has(board, opponent_of(us), THREAT_FIVE))
        return block_five(searcher, alpha, beta, depth);
    if (board_has(board, us, THREAT_OPEN_FOUR)) {
        int plies = vcf_find(&searcher->vcf, VCF_QUICK);
        if (plies) return win_at(board->ply + plies);
    }
    if (depth <= 0 || board->ply >= MAX_SEARCH_PLY) return search_leaf(searcher, beta);
    /* No win from here can be quicker than one already found. */
    if (alpha >= win_at(board->ply + 5)) return search_leaf(searcher, beta);
    return search_inner(searcher, alpha, beta, depth);
}
