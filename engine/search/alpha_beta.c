/* The alpha-beta search below the root. Read it from searcher_search() at the end; the steps of a
 * node are numbered in the order in which they happen.
 *
 * A score in the proven range is never a guess. A node reports a proven loss only if every legal
 * move was searched or shown to ignore a threat; if any was pruned, the loss is only presumed. */
#include <assert.h>
#include <string.h>

#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/search/pruning.h"
#include "engine/search/reductions.h"
#include "engine/tactics/defences.h"

enum {
    MOST_PUT_OFF = 16,
    MOST_TABLE_LEAD = 512,
    LEAST_SHARED_DEPTH = 2 * ONE_PLY, /* claims in smaller trees gain nothing */
};

/* Moves put off because another thread was searching them. */
typedef struct {
    int count;
    Candidate moves[MOST_PUT_OFF];
} Backlog;

void searcher_start(Searcher *searcher, const SearchTask *task, Limiter limiter) {
    memset(searcher, 0, offsetof(Searcher, nnue));
    searcher->table = (TtView){.table = task->table, .salt = task_table_salt(task)};
    searcher->even_tuning = task->tuning;
    searcher->stances = task->stances;
    searcher->tunings[BLACK] = searcher->tunings[WHITE] = *task->tuning;
    searcher->history.bonus = &task->tuning->bonus;
    searcher->limiter = limiter;
    searcher->vcf = (Vcf){&searcher->board, &searcher->limiter, searcher->vcf_failures,
                          .failure_mask = VCF_FAILURE_SLOTS - 1, .uses_quick_vcf = true};
    board_setup(&searcher->board, &task->position);
    if (task->kernels != fastest_kernels()) searcher->board.uses_avx512 = false;
    nnue_reset(&searcher->nnue, &searcher->board, task->network, task->kernels);
}

void searcher_take_stance(Searcher *searcher, Score expected) {
    if (searcher->board.size > LARGEST_BOARD_WITH_STANCES) expected = SCORE_DRAW;
    Colour us = searcher->board.to_play;
    searcher->tunings[us] = stance_at(searcher->stances, searcher->even_tuning, expected);
    searcher->tunings[opponent_of(us)] =
        stance_at(searcher->stances, searcher->even_tuning, -expected);
}

static SearchWindow seen_by_opponent(SearchWindow window) {
    return (SearchWindow){-window.beta, -window.alpha, window.depth, !window.expects_cut};
}

/* The window and the score are the mover's, and `hash` is from after its move. */
static bool eval_cache_cuts_off(Searcher *searcher, uint64_t hash, SearchWindow window,
                                Score *score) {
    const CachedEval *cached = eval_cache_probe(searcher->eval_cache, hash);
    if (!cached) return false;
    bool is_ours = cached->facts & CACHED_AFTER_BLOCK;
    Colour us = searcher->board.to_play;
    if (!cached_eval_cuts_off(&searcher->tunings[is_ours ? us : opponent_of(us)], *cached,
                              is_ours ? window : seen_by_opponent(window), score))
        return false;
    if (!is_ours) *score = -*score;
    limiter_tick(&searcher->limiter);
    return true;
}

static Evaluation evaluate_by_network(Searcher *searcher, Head head) {
    const Board *board = &searcher->board;
    Evaluation evaluation = nnue_evaluate(&searcher->nnue, board, head);
    Expectation expected = searcher->expectations[board->ply];
    if (expected.hash == board->hash)
        evaluation.score =
            score_drawn_towards(tuning_of_mover(searcher), evaluation.score, expected.score);
    return evaluation;
}

/* Evaluates the position if there is nothing in the eval cache yet. Good until the next search. */
static CachedEval *evaluate(Searcher *searcher, SearchWindow window) {
    const Board *board = &searcher->board;
    CachedEval *cached = eval_cache_slot(searcher->eval_cache, board->hash);
    if (cached->key != eval_cache_key(board->hash))
        *cached = cached_eval_of(board->hash, 0, evaluate_by_network(searcher, HEAD_FIRST_STAGE));
    if (needs_second_stage(tuning_of_mover(searcher), window, *cached))
        *cached = cached_eval_of(board->hash, cached->facts | CACHED_SECOND_STAGE,
                                 evaluate_by_network(searcher, HEAD_SECOND_STAGE));
    return cached;
}

Score searcher_try(Searcher *searcher, Point move, SearchWindow window) {
    Board *board = &searcher->board;
    uint64_t hash = board_hash_after(board, move);
    Score score = SCORE_DRAW;
    if (window.depth > 0) tt_view_prefetch(&searcher->table, hash);
    if (eval_cache_cuts_off(searcher, hash, window, &score)) return score;
    board_make(board, move);
    score = -searcher_search(searcher, seen_by_opponent(window));
    board_undo(board);
    return score;
}

/* The position after a four is worth what the one after its only block is. */
static Score try_only_block(Searcher *searcher, Point block, SearchWindow window) {
    const Board *board = &searcher->board;
    Score score = searcher_try(searcher, block, window);
    const CachedEval *after =
        eval_cache_probe(searcher->eval_cache, board_hash_after(board, block));
    if (!after) return score;
    *eval_cache_slot(searcher->eval_cache, board->hash) =
        cached_eval_of(board->hash, after->facts ^ CACHED_AFTER_BLOCK,
                       (Evaluation){after->eval, {after->rise, after->fall}});
    return score;
}

/* Answering a four costs no depth. */
static Score block_five(Searcher *searcher, SearchWindow window) {
    const Board *board = &searcher->board;
    Colour them = opponent_of(board->to_play);
    Score best = loss_at(board->ply + 2);
    if (best >= window.beta) return best;
    if (!rule_is_caro(board->rule) && board->threats.count[them][THREAT_FIVE] == 1) {
        Point block = threats_find(board, them, THREAT_FIVE);
        if (board_allows(board, block, board->to_play))
            return try_only_block(searcher, block, window);
    }
    PointSet blocks;
    threats_stoppers(board, them, THREAT_FIVE, &blocks);
    SetCursor cursor = set_cursor(&blocks);
    for (Point block; best < window.beta && (block = set_next(&cursor));) {
        if (!board_allows(board, block, board->to_play)) continue;
        best = max_int(best, searcher_try(searcher, block, window));
        window.alpha = max_int(window.alpha, best);
    }
    return best;
}

static Score vcf_or(Searcher *searcher, Score otherwise) {
    int plies = vcf_quick_plies(searcher_vcf(searcher, searcher->board.to_play));
    return plies ? win_at(searcher->board.ply + plies) : otherwise;
}

/* Stands pat on the evaluation, unless fours win. */
static Score quiescence(Searcher *searcher, SearchWindow window) {
    CachedEval *cached = evaluate(searcher, window);
    if (cached->eval >= window.beta) return cached->eval;
    Score score = vcf_or(searcher, cached->eval);
    if (score == cached->eval) cached->facts |= CACHED_NO_VCF;
    return score;
}

/* Principal variation search: a reduced null window (LMR), then the full depth, then the full
 * window. Returns true when the node needs no more moves. */
static bool try_move(Searcher *searcher, Node *node, Candidate candidate, int extension) {
    Point move = candidate.move;
    Score alpha = node->window.alpha, beta = node->window.beta, score = alpha + 1;
    assert(board_allows(&searcher->board, move, searcher->board.to_play));
    set_remove(&node->untried, move);
    searcher->expectations[searcher->board.ply + 1] =
        (Expectation){board_hash_after(&searcher->board, move), -node->eval};
    int depth = node->window.depth + extension - cost_of(&searcher->board, node, move);
    int reduction = depth > 0 ? lmr_of(node, candidate) : 0;
    if (reduction)
        score = searcher_try(searcher, move,
                             (SearchWindow){alpha, alpha + 1, depth - reduction, false});
    bool already_proven = reduction && score >= SCORE_PROVEN;
    if (score > alpha && !already_proven && (candidate.rank > 1 || !node->on_pv))
        score = searcher_try(searcher, move,
                             (SearchWindow){alpha, alpha + 1, depth, node->window.expects_cut});
    if (node->on_pv && score > alpha && (candidate.rank == 1 || score < beta))
        score = searcher_try(searcher, move, (SearchWindow){alpha, beta, depth, true});
    if (searcher->limiter.stop) return true;

    if (score > node->best_score) {
        node->best_score = score;
        if (score > alpha) {
            node->window.alpha = score;
            node->best_move = move;
        }
    }
    if (score >= beta) {
        if (candidate.rank > 1)
            countermoves_learn_cutoff(&searcher->history.countermoves, &node->tuning->bonus,
                                      &searcher->board, move, node->failed, node->failed_count);
        return true;
    }
    /* A quicker win is left for a later iteration to find. */
    if (score > alpha && score >= SCORE_PROVEN) return true;
    if (score <= alpha)
        countermoves_learn_failure(&searcher->history.countermoves, &searcher->board, move);
    if (node->failed_count < REMEMBERED_FAILURES) node->failed[node->failed_count++] = move;
    return false;
}

static void narrow(Searcher *searcher, Node *node, bool by_fours) {
    Vcf *vcf = searcher_vcf(searcher, opponent_of(searcher->board.to_play));
    int plies = defences_narrow(vcf, by_fours, &node->untried);
    node->has_narrowed = by_fours || plies;
    node->threatened = plies != 0;
    if (plies) node->best_score = max_int(node->best_score, loss_at(searcher->board.ply + plies));
}

/* The farther a score is from the window, the shallower the search that found it may be. */
static bool tt_cuts_off(const Node *node, TtEntry entry) {
    int lead = min_int(abs(entry.score - node->window.beta), MOST_TABLE_LEAD);
    int slack = node->tuning->tt_slack + lead * node->tuning->tt_slack_by_lead / 256;
    bool deep_enough = entry.depth + (node->on_pv ? 0 : slack) >= node->window.depth;
    if (entry.bound == BOUND_EXACT && deep_enough && !score_is_decisive(entry.score)) return true;
    if (entry.bound & BOUND_LOWER && entry.score >= node->window.beta)
        return deep_enough || entry.score >= SCORE_PROVEN;
    if (entry.bound & BOUND_UPPER && entry.score <= node->window.alpha)
        return deep_enough || entry.score <= -SCORE_PROVEN;
    return false;
}

static bool is_settled_by_another_thread(Searcher *searcher, Node *node) {
    if (node->on_pv || node->omits_move) return false;
    TtEntry entry = searcher_tt_probe(searcher);
    if (!tt_cuts_off(node, entry)) return false;
    node->best_score = entry.score;
    if (entry.score >= node->window.beta) node->best_move = entry.move;
    return true;
}

/* As try_move(). All threads search a first move that may well settle the node; any other goes to
 * the thread that claims it. */
static bool try_or_put_off(Searcher *searcher, Node *node, Candidate candidate, Backlog *backlog) {
    if (!searcher->claims || node->window.depth < LEAST_SHARED_DEPTH ||
        backlog->count == MOST_PUT_OFF ||
        (candidate.rank == 1 && (node->on_pv || node->window.expects_cut)))
        return try_move(searcher, node, candidate, 0);
    if (is_settled_by_another_thread(searcher, node)) return true;
    uint64_t hash = board_hash_after(&searcher->board, candidate.move);
    if (!claim_take(searcher->claims, hash)) {
        backlog->moves[backlog->count++] = candidate;
        return false;
    }
    bool done = try_move(searcher, node, candidate, 0);
    claim_release(searcher->claims, hash);
    return done;
}

static bool try_backlog(Searcher *searcher, Node *node, Backlog *backlog) {
    for (int i = 0; i < backlog->count; i++)
        if (try_move(searcher, node, backlog->moves[i], 0)) return true;
    backlog->count = 0;
    return false;
}

/* A node looks lost while its first move is put off, and must not widen its search for that. */
static bool needs_first_move(const Node *node, const Backlog *backlog, int gap) {
    return backlog->count && backlog->moves[0].rank == 1 && is_losing(node) &&
           (node->rank > 1 || gap > node->tuning->gap_limit);
}

/* 10. The other moves, from the move picker, until a cut-off or late move pruning. */
static void try_ordered_moves(Searcher *searcher, Node *node) {
    PointSet likely = node->untried;
    if (!node->threatened) set_intersect(&likely, &searcher->board.near);
    if (!node->rank && set_is_empty(&likely)) likely = node->untried;
    MovePicker picker;
    searcher->history.bonus = &node->tuning->bonus;
    picker_start(&picker, &searcher->nnue, &searcher->board, &searcher->history, &likely, true);
    Backlog backlog;
    backlog.count = 0;
    int policy = 0;
    Point move = picker_next(&picker, &policy);
    for (int best_policy = policy; move; move = picker_next(&picker, &policy)) {
        int gap = best_policy - policy;
        if (needs_first_move(node, &backlog, gap) && try_backlog(searcher, node, &backlog)) return;
        bool has_tried = node->rank > backlog.count;
        if (has_tried && is_losing(node) && !node->has_narrowed) {
            /* The first move lost, so it pays to look for the threat that it missed. */
            narrow(searcher, node, true);
            if (node->threatened) {
                node->rank -= backlog.count;
                try_ordered_moves(searcher, node);
                return;
            }
        }
        if (has_tried && late_move_pruning_applies(node, gap)) break;
        if (try_or_put_off(searcher, node, (Candidate){move, ++node->rank, gap}, &backlog)) return;
    }
    if (try_backlog(searcher, node, &backlog)) return;
    if (move) { /* it was pruned, with all after it */
        if (is_losing(node)) node->best_score = score_doubted(node->best_score);
        return;
    }
    set_subtract(&node->untried, &likely);
    if (node->best_score == -SCORE_INFINITE)
        node->best_score = nnue_score(&searcher->nnue, &searcher->board);
    else if (is_losing(node) && !set_is_empty(&node->untried))
        node->best_score = score_doubted(node->best_score);
}

/* A move is singular if a shallower search finds nothing else that comes close to it. */
static int singular_extension(Searcher *searcher, const Node *node, TtEntry entry) {
    const Tuning *tuning = node->tuning;
    int depth = node->window.depth;
    if (depth < tuning->singular_depth || !(entry.bound & BOUND_LOWER) ||
        entry.depth < depth - 3 * ONE_PLY || score_is_decisive(entry.score))
        return 0;
    Node others = *node;
    Score bar = entry.score - tuning->singular_margin;
    others.window = (SearchWindow){bar - 1, bar, depth / 2, node->window.expects_cut};
    others.on_pv = false;
    others.omits_move = true;
    set_remove(&others.untried, entry.move);
    try_ordered_moves(searcher, &others);
    return others.best_score < bar ? tuning->singular_extension : 0;
}

static void search_moves(Searcher *searcher, Node *node, TtEntry entry) {
    const Tuning *tuning = node->tuning;
    const Board *board = &searcher->board;
    /* 9. The table's move goes first, with a singular extension. With none, the node gets an
     * internal iterative reduction. */
    if (set_has(&node->untried, entry.move) && board_allows(board, entry.move, board->to_play)) {
        int extension = singular_extension(searcher, node, entry);
        if (try_move(searcher, node, (Candidate){entry.move, ++node->rank, 0}, extension)) return;
    } else if (node->window.depth >= tuning->iir_depth) {
        node->window.depth -= tuning->iir_reduction;
    }
    try_ordered_moves(searcher, node);
}

static bool null_move_prunes(Searcher *searcher, SearchWindow window, Score eval, Score *score) {
    const Tuning *tuning = tuning_of_mover(searcher);
    if (eval < window.beta || window.depth < tuning->null_move_depth ||
        score_is_decisive(window.beta) || board_recent_move(&searcher->board, 1) == PASS)
        return false;
    window.depth -= tuning->null_move_cost + window.depth / 4;
    *score = searcher_try(searcher, PASS, window);
    if (*score > SCORE_EVAL_LIMIT) *score = window.beta;
    return *score >= window.beta;
}

/* Settles a node off the principal variation without its moves, where the evaluation is far from
 * the window or even a pass holds. The node has no win by fours. */
static bool prune_node(Searcher *searcher, Node *node, TtEntry entry, Score *score) {
    /* 6. Static evaluation, from the eval cache or the network. */
    CachedEval *cached = evaluate(searcher, node->window);
    CachedEval informed = eval_adjusted_by_tt(node->tuning, *cached, entry);
    node->eval = *score = informed.eval;
    node->uncertainty = informed.rise + informed.fall;
    cached->facts |= CACHED_NO_VCF | (node->threatened ? 0 : CACHED_UNTHREATENED);
    /* 7. Razoring and reverse futility pruning. */
    if (!node->on_pv && (razoring_prunes(node->tuning, node->window, informed) ||
                         (!node->threatened &&
                          reverse_futility_prunes(node->tuning, node->window, informed, score))))
        return true;
    cached->facts |= CACHED_SEARCHED;
    /* 8. Null move pruning. */
    return !node->on_pv && !node->threatened &&
           null_move_prunes(searcher, node->window, node->eval, score);
}

static Score search_inner(Searcher *searcher, SearchWindow window) {
    const Board *board = &searcher->board;
    Node node;
    node.tuning = tuning_of_mover(searcher);
    node.window = window;
    node.on_pv = window.beta > window.alpha + 1;
    /* 4. Transposition table cut-off. A position that is new to it may have a win by fours. */
    TtEntry entry = searcher_tt_probe(searcher);
    if (tt_cuts_off(&node, entry)) return entry.score;
    Score score = entry.bound == BOUND_NONE ? vcf_or(searcher, SCORE_DRAW) : SCORE_DRAW;
    if (score) return score;

    node.best_score = -SCORE_INFINITE;
    node.best_move = NO_POINT;
    node.rank = node.failed_count = 0;
    node.omits_move = false;
    node.untried = board->empty;
    /* 5. Against a threat, only its defences are tried. An open three is one for certain, so its
     * defences can wait until they are needed. */
    Colour them = opponent_of(board->to_play);
    bool plainly_threatened = board->rule != RULE_RENJU && board_has(board, them, THREAT_OPEN_FOUR);
    node.threatened = plainly_threatened;
    if (!plainly_threatened) narrow(searcher, &node, board_has(board, them, THREAT_FOUR_THREE));
    if (prune_node(searcher, &node, entry, &score)) return score;
    if (plainly_threatened) narrow(searcher, &node, board_has(board, them, THREAT_FOUR_THREE));
    search_moves(searcher, &node, entry);
    if (searcher->limiter.stop) return SCORE_DRAW;
    if (!node.best_move)
        node.best_score = score_of_failure(node.tuning, window, node.eval, node.best_score);
    /* 11. Transposition table store. */
    Bound bound = node.best_score >= window.beta ? BOUND_LOWER
                  : node.best_move               ? BOUND_EXACT
                                                 : BOUND_UPPER;
    searcher_tt_store(searcher, (TtEntry){node.best_move, node.best_score, window.depth, bound});
    return node.best_score;
}

/* The opponent threatens to win, or a move may well lift the score into the window. */
static bool is_unquiet(Searcher *searcher, SearchWindow window) {
    const Board *board = &searcher->board;
    Colour them = opponent_of(board->to_play);
    return board_has(board, them, THREAT_OPEN_FOUR) || board_has(board, them, THREAT_FOUR_THREE) ||
           may_rise_into_window(window, *evaluate(searcher, window));
}

Score searcher_search(Searcher *searcher, SearchWindow window) {
    const Board *board = &searcher->board;
    Colour us = board->to_play;
    assert(-SCORE_INFINITE <= window.alpha && window.alpha < window.beta &&
           window.beta <= SCORE_INFINITE);
    if (limiter_tick(&searcher->limiter)) return SCORE_DRAW;
    if (mate_limit_has_run_out(searcher->mate_limit, board)) return SCORE_DRAW;
    /* 1. Fives and fours settle the node, or leave only a block. */
    if (board_has(board, us, THREAT_FIVE)) return win_at(board->ply + 1);
    if (!referee_can_move(board)) return SCORE_DRAW;
    if (board_has(board, opponent_of(us), THREAT_FIVE)) return block_five(searcher, window);
    if (board_has(board, us, THREAT_OPEN_FOUR)) {
        Score score = vcf_or(searcher, SCORE_DRAW);
        if (score) return score;
    }
    /* 2. Mate distance pruning: short of fours, no win from here beats one that is known. */
    Score quickest = win_at(board->ply + 5);
    bool too_slow = window.alpha >= quickest ||
                    (window.alpha < SCORE_PROVEN && window.alpha >= score_doubted(quickest));
    /* 3. At the horizon, an unquiet position is extended, and any other goes to quiescence. */
    if (window.depth <= 0 && window.depth > -tuning_of_mover(searcher)->threatened_reach &&
        is_unquiet(searcher, window))
        window.depth = 1;
    if (window.depth <= 0 || board->ply >= MAX_SEARCH_PLY || too_slow)
        return quiescence(searcher, window);
    return search_inner(searcher, window);
}
