/* The alpha-beta search below the root.
 *
 * A score in the proven range is never a guess. A node reports a proven loss only if every legal
 * move was searched or shown to ignore a threat; if any was pruned, the loss is only presumed. */
#include <assert.h>
#include <string.h>

#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/search/defences.h"
#include "engine/search/margins.h"

enum {
    REMEMBERED_FAILURES = 16,
    MOST_PUT_OFF = 16,
    LEAST_COST = 2,
    MOST_TABLE_LEAD = 512,
    MOST_EVAL_LEAD = 200,
    LEAST_SHARED_DEPTH = 2 * ONE_PLY, /* claims in smaller trees gain nothing */
};

typedef struct {
    const Tuning *tuning;
    Probe probe; /* its alpha rises as moves are found */
    bool on_pv, threatened, has_narrowed;
    bool omits_move; /* so the table's score for the position is not this node's */
    Score eval, best_score;
    Point best_move;
    int swing; /* the rise and the fall together */
    int rank;  /* moves tried or put off */
    int failed_count;
    PointSet untried; /* neither searched nor known to lose */
    Point failed[REMEMBERED_FAILURES];
} Node;

typedef struct {
    Point move;
    int rank; /* from 1 */
    int gap;  /* in merit, below the most natural move */
} Candidate;

/* Moves put off because another thread was searching them. */
typedef struct {
    int count;
    Candidate moves[MOST_PUT_OFF];
} Backlog;

void searcher_start(Searcher *searcher, const SearchTask *task, Meter meter) {
    memset(searcher, 0, offsetof(Searcher, evaluator));
    searcher->table = (TableView){.table = task->table, .salt = task_table_salt(task)};
    searcher->tuning = searcher->history.tuning = task_tuning(task);
    searcher->meter = meter;
    searcher->vcf = (Vcf){&searcher->board, &searcher->meter, searcher->vcf_failures,
                          .failure_mask = VCF_FAILURE_SLOTS - 1, .scouts = true};
    board_setup(&searcher->board, &task->position);
    if (eval_kernels(task->eval) != fastest_kernels()) searcher->board.uses_avx512 = false;
    inference_reset(&searcher->evaluator, &searcher->board, task_network(task),
                    eval_kernels(task->eval));
}

static Probe seen_by_opponent(Probe probe) {
    return (Probe){-probe.beta, -probe.alpha, probe.depth, !probe.expects_cut};
}

/* The probe and the score are the mover's, and `hash` is from after its move. */
static bool is_settled_at_a_glance(Searcher *searcher, uint64_t hash, Probe probe, Score *score) {
    const Glance *glance = glance_find(searcher->glances, hash);
    if (!glance) return false;
    bool is_ours = glance->facts & GLANCE_AFTER_BLOCK;
    if (!glance_settles(searcher->tuning, *glance, is_ours ? probe : seen_by_opponent(probe),
                        score))
        return false;
    if (!is_ours) *score = -*score;
    meter_tick(&searcher->meter);
    return true;
}

static Appraisal appraise(Searcher *searcher, Look look) {
    const Board *board = &searcher->board;
    Appraisal appraisal = inference_appraise(&searcher->evaluator, board, look);
    Expectation expected = searcher->expectations[board->ply];
    if (expected.hash == board->hash)
        appraisal.score = score_drawn_towards(searcher->tuning, appraisal.score, expected.score);
    return appraisal;
}

/* Evaluates the position if there is no glance at it yet. Good until the next search. */
static Glance *glance_here(Searcher *searcher, Probe probe) {
    const Board *board = &searcher->board;
    Glance *glance = glance_slot(searcher->glances, board->hash);
    if (glance->key != glance_key(board->hash))
        *glance = glance_of(board->hash, 0, appraise(searcher, LOOK_QUICK));
    if (needs_close_look(searcher->tuning, probe, *glance))
        *glance =
            glance_of(board->hash, glance->facts | GLANCE_CLOSE, appraise(searcher, LOOK_CLOSE));
    return glance;
}

Score searcher_try(Searcher *searcher, Point move, Probe probe) {
    Board *board = &searcher->board;
    uint64_t hash = board_hash_after(board, move);
    Score score = SCORE_DRAW;
    if (probe.depth > 0) table_view_prefetch(&searcher->table, hash);
    if (is_settled_at_a_glance(searcher, hash, probe, &score)) return score;
    board_make(board, move);
    score = -searcher_search(searcher, seen_by_opponent(probe));
    board_undo(board);
    return score;
}

/* The position after a four is worth what the one after its only block is. */
static Score try_only_block(Searcher *searcher, Point block, Probe probe) {
    const Board *board = &searcher->board;
    Score score = searcher_try(searcher, block, probe);
    const Glance *after = glance_find(searcher->glances, board_hash_after(board, block));
    if (!after) return score;
    *glance_slot(searcher->glances, board->hash) =
        glance_of(board->hash, after->facts ^ GLANCE_AFTER_BLOCK,
                  (Appraisal){after->eval, {after->rise, after->fall}});
    return score;
}

/* Answering a four costs no depth. */
static Score block_five(Searcher *searcher, Probe probe) {
    const Board *board = &searcher->board;
    Colour them = opponent_of(board->to_play);
    Score best = loss_at(board->ply + 2);
    if (best >= probe.beta) return best;
    if (!rule_is_caro(board->rule) && board->threats.count[them][THREAT_FIVE] == 1) {
        Point block = threats_find(board, them, THREAT_FIVE);
        if (board_allows(board, block, board->to_play))
            return try_only_block(searcher, block, probe);
    }
    PointSet blocks;
    threats_stoppers(board, them, THREAT_FIVE, &blocks);
    SetCursor cursor = set_cursor(&blocks);
    for (Point block; best < probe.beta && (block = set_next(&cursor));) {
        if (!board_allows(board, block, board->to_play)) continue;
        best = max_int(best, searcher_try(searcher, block, probe));
        probe.alpha = max_int(probe.alpha, best);
    }
    return best;
}

static Score win_by_fours_or(Searcher *searcher, Score otherwise) {
    int plies = vcf_quick_plies(&searcher->vcf);
    return plies ? win_at(searcher->board.ply + plies) : otherwise;
}

static Score search_leaf(Searcher *searcher, Probe probe) {
    Glance *glance = glance_here(searcher, probe);
    if (glance->eval >= probe.beta) return glance->eval;
    Score score = win_by_fours_or(searcher, glance->eval);
    if (score == glance->eval) glance->facts |= GLANCE_NO_WIN_BY_FOURS;
    return score;
}

/* 16 times the logarithm to base 2, in straight pieces. */
static int log_sixteenths(int value) {
    int whole = 31 - __builtin_clz((unsigned)value);
    return 16 * whole + ((16 * value) >> whole) - 16;
}

int searcher_reduction(const Tuning *tuning, int depth, int rank, int gap) {
    int log_depth = log_sixteenths(depth + ONE_PLY) - log_sixteenths(ONE_PLY);
    return log_depth *
           (tuning->reduce_by_rank * log_sixteenths(rank) + tuning->reduce_by_gap * gap / 8) / 4096;
}

static int reduction_of(const Node *node, Candidate candidate) {
    const Tuning *tuning = node->tuning;
    if (candidate.rank == 1) return 0;
    int reduction = searcher_reduction(tuning, node->probe.depth, candidate.rank, candidate.gap);
    if (node->threatened) reduction = reduction * tuning->reduce_defence_percent / 100;
    reduction += tuning->reduce_always;
    if (node->on_pv) reduction -= tuning->reduce_less_on_pv;
    else if (node->probe.expects_cut) reduction += tuning->reduce_more_at_cut;
    return max_int(reduction, 0);
}

static int cost_of(const Board *board, const Node *node, Point move) {
    const Tuning *tuning = node->tuning;
    Threat threat = board_threat(board, move, board->to_play);
    int cost = tuning->cost_calm - (threat >= THREAT_THREE) * tuning->three_discount;
    if (threat >= THREAT_FOUR)
        cost = tuning->cost_four - node->threatened * tuning->counter_four_discount;
    else if (node->threatened) cost = tuning->cost_defence;
    cost += node->on_pv * tuning->pv_extra_cost;
    return max_int(cost - node->swing * tuning->depth_by_swing / 64, LEAST_COST);
}

/* Returns true when the node needs no more moves. */
static bool try_move(Searcher *searcher, Node *node, Candidate candidate, int extension) {
    Point move = candidate.move;
    Score alpha = node->probe.alpha, beta = node->probe.beta, score = alpha + 1;
    assert(board_allows(&searcher->board, move, searcher->board.to_play));
    set_remove(&node->untried, move);
    searcher->expectations[searcher->board.ply + 1] =
        (Expectation){board_hash_after(&searcher->board, move), -node->eval};
    int depth = node->probe.depth + extension - cost_of(&searcher->board, node, move);
    int reduction = depth > 0 ? reduction_of(node, candidate) : 0;
    if (reduction)
        score = searcher_try(searcher, move, (Probe){alpha, alpha + 1, depth - reduction, false});
    bool already_proven = reduction && score >= SCORE_PROVEN;
    if (score > alpha && !already_proven && (candidate.rank > 1 || !node->on_pv))
        score =
            searcher_try(searcher, move, (Probe){alpha, alpha + 1, depth, node->probe.expects_cut});
    if (node->on_pv && score > alpha && (candidate.rank == 1 || score < beta))
        score = searcher_try(searcher, move, (Probe){alpha, beta, depth, true});
    if (searcher->meter.stop) return true;

    if (score > node->best_score) {
        node->best_score = score;
        if (score > alpha) {
            node->probe.alpha = score;
            node->best_move = move;
        }
    }
    if (score >= beta) {
        if (candidate.rank > 1)
            replies_learn_surprise(&searcher->history.replies, node->tuning, &searcher->board, move,
                                   node->failed, node->failed_count);
        return true;
    }
    if (score <= alpha) replies_learn_failure(&searcher->history.replies, &searcher->board, move);
    if (node->failed_count < REMEMBERED_FAILURES) node->failed[node->failed_count++] = move;
    return false;
}

static bool is_losing(const Node *node) { return node->best_score < -SCORE_EVAL_LIMIT; }

static void narrow(Searcher *searcher, Node *node, bool by_fours) {
    int plies = defences_narrow(&searcher->vcf, by_fours, &node->untried);
    node->has_narrowed = by_fours || plies;
    node->threatened = plies != 0;
    if (plies) node->best_score = max_int(node->best_score, loss_at(searcher->board.ply + plies));
}

static int eval_lead(const Node *node) {
    return clamp_int(node->eval - node->probe.alpha, -MOST_EVAL_LEAD, MOST_EVAL_LEAD);
}

static int most_ranks(const Node *node) {
    enum { WHOLE = 1024 };
    const Tuning *tuning = node->tuning;
    int sixteenths = tuning->rank_limit + tuning->rank_limit_per_ply * node->probe.depth / ONE_PLY;
    int share =
        WHOLE + eval_lead(node) * tuning->ranks_by_lead / 16 + node->swing * tuning->ranks_by_swing;
    return sixteenths * share / (16 * WHOLE) + is_losing(node) * tuning->losing_extra_ranks;
}

static int widest_gap(const Node *node) {
    const Tuning *tuning = node->tuning;
    return tuning->gap_limit + tuning->gap_limit_per_ply * node->probe.depth / ONE_PLY +
           is_losing(node) * tuning->losing_extra_gap + node->on_pv * tuning->pv_extra_gap -
           node->threatened * tuning->defence_less_gap + node->swing * tuning->gap_by_swing / 16 +
           eval_lead(node) * tuning->gap_by_lead / 64;
}

static bool is_too_late(const Node *node, int gap) {
    if (is_losing(node) && node->threatened) return false;
    return node->rank >= most_ranks(node) || gap > widest_gap(node);
}

/* The farther a score is from the window, the shallower the search that found it may be. */
static bool entry_settles(const Node *node, TableEntry entry) {
    int lead = min_int(abs(entry.score - node->probe.beta), MOST_TABLE_LEAD);
    int slack = node->tuning->table_slack + lead * node->tuning->table_slack_by_lead / 256;
    bool deep_enough = entry.depth + (node->on_pv ? 0 : slack) >= node->probe.depth;
    if (entry.bound == BOUND_EXACT && deep_enough && !score_is_decisive(entry.score)) return true;
    if (entry.bound & BOUND_LOWER && entry.score >= node->probe.beta)
        return deep_enough || entry.score >= SCORE_PROVEN;
    if (entry.bound & BOUND_UPPER && entry.score <= node->probe.alpha)
        return deep_enough || entry.score <= -SCORE_PROVEN;
    return false;
}

static bool is_settled_by_another_thread(Searcher *searcher, Node *node) {
    if (node->on_pv || node->omits_move) return false;
    TableEntry entry = searcher_recall(searcher);
    if (!entry_settles(node, entry)) return false;
    node->best_score = entry.score;
    if (entry.score >= node->probe.beta) node->best_move = entry.move;
    return true;
}

/* As try_move(). All threads search a first move that may well settle the node; any other goes to
 * the thread that claims it. */
static bool try_or_put_off(Searcher *searcher, Node *node, Candidate candidate, Backlog *backlog) {
    if (!searcher->claims || node->probe.depth < LEAST_SHARED_DEPTH ||
        backlog->count == MOST_PUT_OFF ||
        (candidate.rank == 1 && (node->on_pv || node->probe.expects_cut)))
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

static void try_ordered_moves(Searcher *searcher, Node *node) {
    PointSet likely = node->untried;
    if (!node->threatened) set_intersect(&likely, &searcher->board.near);
    if (!node->rank && set_is_empty(&likely)) likely = node->untried;
    MoveList list;
    order_by_policy(&searcher->evaluator, &searcher->board, &searcher->history, &likely, true,
                    &list);
    Backlog backlog;
    backlog.count = 0;
    int merit = 0;
    MoveCursor cursor = move_cursor(&list, searcher->evaluator.kernels);
    Point move = move_cursor_next(&cursor, &merit);
    for (int best_merit = merit; move; move = move_cursor_next(&cursor, &merit)) {
        int gap = best_merit - merit;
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
        if (has_tried && is_too_late(node, gap)) break;
        if (try_or_put_off(searcher, node, (Candidate){move, ++node->rank, gap}, &backlog)) return;
    }
    if (try_backlog(searcher, node, &backlog)) return;
    if (move) { /* it was pruned, with all after it */
        if (is_losing(node)) node->best_score = score_doubted(node->best_score);
        return;
    }
    set_subtract(&node->untried, &likely);
    if (node->best_score == -SCORE_INFINITE)
        node->best_score = inference_score(&searcher->evaluator, &searcher->board);
    else if (is_losing(node) && !set_is_empty(&node->untried))
        node->best_score = score_doubted(node->best_score);
}

/* A move is singular if a shallower search finds nothing else that comes close to it. */
static int singular_extension(Searcher *searcher, const Node *node, TableEntry entry) {
    const Tuning *tuning = node->tuning;
    int depth = node->probe.depth;
    if (depth < tuning->singular_depth || !(entry.bound & BOUND_LOWER) ||
        entry.depth < depth - 3 * ONE_PLY || score_is_decisive(entry.score))
        return 0;
    Node others = *node;
    Score bar = entry.score - tuning->singular_margin;
    others.probe = (Probe){bar - 1, bar, depth / 2, node->probe.expects_cut};
    others.on_pv = false;
    others.omits_move = true;
    set_remove(&others.untried, entry.move);
    try_ordered_moves(searcher, &others);
    return others.best_score < bar ? tuning->singular_extension : 0;
}

static void search_moves(Searcher *searcher, Node *node, TableEntry entry) {
    const Tuning *tuning = node->tuning;
    const Board *board = &searcher->board;
    if (set_has(&node->untried, entry.move) && board_allows(board, entry.move, board->to_play)) {
        int extension = singular_extension(searcher, node, entry);
        if (try_move(searcher, node, (Candidate){entry.move, ++node->rank, 0}, extension)) return;
    } else if (node->probe.depth >= tuning->no_hint_depth) {
        node->probe.depth -= tuning->no_hint_cost;
    }
    try_ordered_moves(searcher, node);
}

static bool holds_after_a_pass(Searcher *searcher, Probe probe, Score eval, Score *score) {
    const Tuning *tuning = searcher->tuning;
    if (eval < probe.beta || probe.depth < tuning->null_move_depth ||
        score_is_decisive(probe.beta) || board_recent_move(&searcher->board, 1) == PASS)
        return false;
    probe.depth -= tuning->null_move_cost + probe.depth / 4;
    *score = searcher_try(searcher, PASS, probe);
    if (*score > SCORE_EVAL_LIMIT) *score = probe.beta;
    return *score >= probe.beta;
}

/* Settles a node off the principal variation without its moves, where the evaluation is far from
 * the window or even a pass holds. The node has no win by fours. */
static bool prune_node(Searcher *searcher, Node *node, TableEntry entry, Score *score) {
    Glance *glance = glance_here(searcher, node->probe);
    Glance informed = glance_informed(node->tuning, *glance, entry);
    node->eval = *score = informed.eval;
    node->swing = informed.rise + informed.fall;
    glance->facts |= GLANCE_NO_WIN_BY_FOURS | (node->threatened ? 0 : GLANCE_UNTHREATENED);
    if (!node->on_pv &&
        (is_hopeless(node->tuning, node->probe, informed) ||
         (!node->threatened && is_far_ahead(node->tuning, node->probe, informed, score))))
        return true;
    glance->facts |= GLANCE_SEARCHED;
    return !node->on_pv && !node->threatened &&
           holds_after_a_pass(searcher, node->probe, node->eval, score);
}

static Score search_inner(Searcher *searcher, Probe probe) {
    const Board *board = &searcher->board;
    Node node;
    node.tuning = searcher->tuning;
    node.probe = probe;
    node.on_pv = probe.beta > probe.alpha + 1;
    TableEntry entry = searcher_recall(searcher);
    if (entry_settles(&node, entry)) return entry.score;
    Score score = entry.bound == BOUND_NONE ? win_by_fours_or(searcher, SCORE_DRAW) : SCORE_DRAW;
    if (score) return score;

    node.best_score = -SCORE_INFINITE;
    node.best_move = NO_POINT;
    node.rank = node.failed_count = 0;
    node.omits_move = false;
    node.untried = board->empty;
    /* An open three is a threat for certain, so its defences can wait until they are needed. */
    Colour them = opponent_of(board->to_play);
    bool plainly_threatened = board->rule != RULE_RENJU && board_has(board, them, THREAT_OPEN_FOUR);
    node.threatened = plainly_threatened;
    if (!plainly_threatened) narrow(searcher, &node, board_has(board, them, THREAT_FOUR_THREE));
    if (prune_node(searcher, &node, entry, &score)) return score;
    if (plainly_threatened) narrow(searcher, &node, board_has(board, them, THREAT_FOUR_THREE));
    search_moves(searcher, &node, entry);
    if (searcher->meter.stop) return SCORE_DRAW;
    if (!node.best_move)
        node.best_score = score_of_failure(node.tuning, probe, node.eval, node.best_score);
    Bound bound = node.best_score >= probe.beta ? BOUND_LOWER
                  : node.best_move              ? BOUND_EXACT
                                                : BOUND_UPPER;
    searcher_remember(searcher, (TableEntry){node.best_move, node.best_score, probe.depth, bound});
    return node.best_score;
}

/* The opponent threatens to win, or a move may well lift the score into the window. */
static bool is_unquiet(Searcher *searcher, Probe probe) {
    const Board *board = &searcher->board;
    Colour them = opponent_of(board->to_play);
    return board_has(board, them, THREAT_OPEN_FOUR) || board_has(board, them, THREAT_FOUR_THREE) ||
           may_rise_into_window(probe, *glance_here(searcher, probe));
}

Score searcher_search(Searcher *searcher, Probe probe) {
    const Board *board = &searcher->board;
    Colour us = board->to_play;
    assert(-SCORE_INFINITE <= probe.alpha && probe.alpha < probe.beta &&
           probe.beta <= SCORE_INFINITE);
    if (meter_tick(&searcher->meter)) return SCORE_DRAW;
    if (board_has(board, us, THREAT_FIVE)) return win_at(board->ply + 1);
    if (!referee_can_move(board)) return SCORE_DRAW;
    if (board_has(board, opponent_of(us), THREAT_FIVE)) return block_five(searcher, probe);
    if (board_has(board, us, THREAT_OPEN_FOUR)) {
        Score score = win_by_fours_or(searcher, SCORE_DRAW);
        if (score) return score;
    }
    /* Short of fours, no win from here can be quicker than one that is already known. */
    Score quickest = win_at(board->ply + 5);
    bool too_slow = probe.alpha >= quickest ||
                    (probe.alpha < SCORE_PROVEN && probe.alpha >= score_doubted(quickest));
    if (probe.depth <= 0 && probe.depth > -searcher->tuning->threatened_reach &&
        is_unquiet(searcher, probe))
        probe.depth = 1;
    if (probe.depth <= 0 || board->ply >= MAX_SEARCH_PLY || too_slow)
        return search_leaf(searcher, probe);
    return search_inner(searcher, probe);
}
