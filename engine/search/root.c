#include "engine/search/root.h"

#include <assert.h>
#include <string.h>

#include "engine/board/threats.h"
#include "engine/search/countermove_cache.h"
#include "engine/search/reductions.h"
#include "engine/tactics/defences.h"

enum { ASPIRATION_DEPTH = 4, ROOT_RANKS = 12, ROOT_RANKS_PER_PLY = 4 };

static void add_moves(Root *root, PointSet *unlisted, PointSet points, bool remote) {
    MovePicker picker;
    set_intersect(&points, unlisted);
    set_subtract(unlisted, &points);
    picker_start(&picker, &root->searcher.nnue, &root->searcher.board, NULL, &points, !remote);
    Score eval = nnue_score(&root->searcher.nnue, &root->searcher.board);
    int policy = 0;
    Point move = picker_next(&picker, &policy);
    for (int best_policy = policy; move; move = picker_next(&picker, &policy))
        root->moves[root->move_count++] =
            (RootMove){.move = move, .score = eval, .gap = best_policy - policy, .remote = remote};
}

static void list_moves(Root *root, PointSet unlisted) {
    const Board *board = &root->searcher.board;
    Colour us = board->to_play, them = opponent_of(us);
    PointSet stoppers, near = board->near;
    add_moves(root, &unlisted, threats_points(board, us, THREAT_FIVE), false);
    if (threats_stoppers(board, them, THREAT_FIVE, &stoppers)) {
        add_moves(root, &unlisted, stoppers, false);
        root->forced = root->move_count <= 1;
        add_moves(root, &unlisted, threats_points(board, them, THREAT_FIVE), false);
    }
    add_moves(root, &unlisted, threats_points(board, us, THREAT_OPEN_FOUR), false);
    if (threats_stoppers(board, them, THREAT_OPEN_FOUR, &stoppers)) {
        add_moves(root, &unlisted, stoppers, false);
        add_moves(root, &unlisted, board->threats.fours[us], false);
    }
    if (board->empty_count == board->size * board->size) {
        set_add(&near, point_at(board->size / 2, board->size / 2));
        root->forced = set_has(&unlisted, set_first(&near));
    }
    add_moves(root, &unlisted, near, false);
    add_moves(root, &unlisted, unlisted, root->move_count >= root->line_count);
}

/* Marks the moves that ignore a four or an open three, so that no cut-off search can end on one. */
static void mark_blunders(Root *root) {
    const Board *board = &root->searcher.board;
    Colour us = board->to_play;
    PointSet defences = board->empty;
    bool four = threats_stoppers(board, opponent_of(us), THREAT_FIVE, &defences);
    /* While a five of our own is left open, the opponent has no time to use a three. */
    if (!four && board_has(board, us, THREAT_FIVE)) return;
    int plies = four ? 2 : defences_narrow(&root->searcher.vcf, false, &defences);
    for (RootMove *entry = root->moves; entry < root->moves + root->move_count; entry++) {
        entry->lost =
            !set_has(&defences, entry->move) && board_threat(board, entry->move, us) != THREAT_FIVE;
        if (entry->lost) entry->score = loss_at(plies);
    }
}

Root *root_create(const SearchTask *task, Limiter limiter) {
    Root *root = aligned_alloc(_Alignof(Root), sizeof *root);
    if (!root) return NULL;
    memset(root, 0, offsetof(Root, searcher));
    searcher_start(&root->searcher, task, limiter);
    countermove_cache_probe(task, &root->searcher.board, &root->searcher.history.countermoves);
    root->line_count = max_int(task->lines, 1);
    list_moves(root, task->choices);
    assert(root->move_count > 0);
    mark_blunders(root);
    root->forced = (root->forced && root->line_count == 1) || root->move_count == 1;
    root->line_count = min_int(root->line_count, root->move_count);
    return root;
}

void root_destroy(Root *root) {
    tt_view_flush(&root->searcher.table);
    free(root);
}

void root_promote(Root *root, int from, int to) {
    RootMove moved = root->moves[from];
    moved.remote = false;
    memmove(&root->moves[to + 1], &root->moves[to], (size_t)(from - to) * sizeof moved);
    root->moves[to] = moved;
}

static Score search_move(Root *root, RootMove *entry, int rank, SearchWindow window) {
    Searcher *searcher = &root->searcher;
    if (board_threat(&searcher->board, entry->move, searcher->board.to_play) == THREAT_FIVE)
        return win_at(1);
    if (entry->lost && (rank > 1 || root->depth > 8)) return entry->score;
    uint64_t nodes_before = searcher->limiter.nodes;
    Score alpha = window.alpha, score = alpha + 1;
    if (rank > 1) {
        int reduction =
            late_move_reduction(tuning_of_mover(searcher), window.depth, rank, entry->gap) *
            tuning_of_mover(searcher)->root_reduce_percent / 100;
        if (reduction)
            score = searcher_try(searcher, entry->move,
                                 (SearchWindow){alpha, alpha + 1, window.depth - reduction, false});
        if (score > alpha)
            score = searcher_try(searcher, entry->move,
                                 (SearchWindow){alpha, alpha + 1, window.depth, false});
    }
    if (score > alpha) score = searcher_try(searcher, entry->move, window);
    entry->nodes += searcher->limiter.nodes - nodes_before;
    if (!searcher->limiter.stop && score <= -SCORE_PROVEN && score < window.beta) {
        entry->lost = true;
        entry->score = score;
    }
    /* A search that prunes may fail to repeat the proof. */
    return entry->lost && score > -SCORE_PROVEN ? entry->score : score;
}

/* A search of the moves from `first` on. */
typedef struct {
    int first;
    SearchWindow window; /* its alpha rises as moves are found */
    Score best;
} Sweep;

static bool is_open(const Root *root, const Sweep *sweep) {
    return sweep->best < sweep->window.beta && !root->searcher.limiter.stop;
}

/* Returns false if the move is proven to lose. */
static bool sweep_move(Root *root, Sweep *sweep, int index, int rank) {
    RootMove *entry = &root->moves[index];
    Score score = search_move(root, entry, rank, sweep->window);
    bool lives = !entry->lost;
    if (root->searcher.limiter.stop) return lives;
    sweep->best = max_int(sweep->best, score);
    if (score > sweep->window.alpha) {
        sweep->window.alpha = entry->score = score;
        root_promote(root, index, sweep->first);
        root->lead_is_deeper = true;
    }
    return lives;
}

static void sweep_free_moves(Root *root, Sweep *sweep) {
    Claims *claims = root->searcher.claims;
    int likely_ranks = ROOT_RANKS + ROOT_RANKS_PER_PLY * sweep->window.depth / ONE_PLY;
    int rank = sweep_move(root, sweep, sweep->first, 1);
    for (int i = sweep->first + 1; i < root->move_count && is_open(root, sweep); i++) {
        RootMove *entry = &root->moves[i];
        if ((entry->remote || rank > likely_ranks) && sweep->best >= -SCORE_EVAL_LIMIT) continue;
        uint64_t hash = board_hash_after(&root->searcher.board, entry->move);
        if (claims && !claim_take(claims, hash)) {
            entry->put_off_rank = max_int(++rank, 2);
            continue;
        }
        rank += sweep_move(root, sweep, i, max_int(rank + 1, 2));
        if (claims) claim_release(claims, hash);
    }
}

static void sweep_put_off_moves(Root *root, Sweep *sweep) {
    for (int i = sweep->first + 1; i < root->move_count; i++) {
        int rank = root->moves[i].put_off_rank;
        root->moves[i].put_off_rank = 0;
        if (rank && is_open(root, sweep)) sweep_move(root, sweep, i, rank);
    }
}

/* Brings the best of the moves from `first` on to that place, and returns its score. */
static Score search_window(Root *root, int first, SearchWindow window) {
    Sweep sweep = {first, window, -SCORE_INFINITE};
    sweep_free_moves(root, &sweep);
    if (root->searcher.claims) sweep_put_off_moves(root, &sweep);
    /* One move's loss is the position's only once all the others have been tried. */
    if (!root->searcher.limiter.stop || !root->moves[first].lost) return sweep.best;
    for (int i = first; i < root->move_count; i++) {
        if (root->moves[i].lost) continue;
        root->moves[i].score = -SCORE_EVAL_LIMIT;
        root_promote(root, i, first);
        break;
    }
    return sweep.best;
}

/* A score that is far ahead moves by leaps, and each failed window costs a search. */
static int aspiration_width(const Tuning *tuning, Score score) {
    enum { FAR_AHEAD = 3 * SCORE_PER_LOGIT };
    return max_int(tuning->aspiration_window, 1) +
           max_int(abs(score) - FAR_AHEAD, 0) * tuning->aspiration_lead_percent / 100;
}

/* A proven win needs none. Nor does a lone line's presumed one, whose proof is tried next. */
static bool needs_no_exact_score(const Root *root, Score score) {
    return score >= SCORE_PROVEN || (score > SCORE_EVAL_LIMIT && root->line_count == 1);
}

/* One principal variation, in an aspiration window. */
static void search_line(Root *root, int line, int depth) {
    RootMove *entry = &root->moves[line];
    RootMove before = *entry;
    if (before.score >= SCORE_PROVEN && line > 0) return;
    SearchWindow window = {-SCORE_INFINITE, SCORE_INFINITE, (depth - 1) * ONE_PLY, true};
    searcher_take_stance(&root->searcher, before.score);
    int width = aspiration_width(tuning_of_mover(&root->searcher), before.score);
    if (before.score >= SCORE_PROVEN) {
        /* A proof stands, and only a quicker one may replace it. */
        window.alpha = before.score;
        search_window(root, line, window);
        return;
    }
    if (depth >= ASPIRATION_DEPTH && !score_is_decisive(before.score)) {
        window.alpha = before.score - width;
        window.beta = before.score + width;
    }
    for (;;) {
        Score score = search_window(root, line, window);
        if (root->searcher.limiter.stop || (score > window.alpha && score < window.beta)) return;
        width *= 2;
        searcher_take_stance(&root->searcher, score);
        if (score <= window.alpha)
            window.alpha = abs(score) + width > SCORE_EVAL_LIMIT ? -SCORE_INFINITE : score - width;
        else if (needs_no_exact_score(root, score)) return;
        else window.beta = abs(score) + width > SCORE_EVAL_LIMIT ? SCORE_INFINITE : score + width;
    }
}

void root_sort(Root *root, int count) {
    for (int i = 1; i < count; i++) {
        int place = i;
        while (place > 0 && root->moves[place - 1].score < root->moves[i].score) place--;
        root_promote(root, i, place);
    }
}

/* An iteration that is cut short may have refuted a line without finding its successor. */
static void replace_lost_lines(Root *root) {
    int line = 0;
    while (line < root->line_count && !root->moves[line].lost) line++;
    for (int i = root->line_count; i < root->move_count && line < root->line_count; i++) {
        if (root->moves[i].lost) continue;
        Score ceiling = line ? score_doubted(root->moves[line - 1].score) : -SCORE_EVAL_LIMIT;
        root->moves[i].score = min_int(root->moves[i].score, ceiling);
        root_promote(root, i, line++);
    }
}

void root_deepen(Root *root) {
    assert(root->searcher.board.ply == 0);
    int depth = root->depth + 1;
    for (int line = 0; line < root->line_count && !root->searcher.limiter.stop; line++)
        search_line(root, line, depth);
    if (!root->searcher.limiter.stop) {
        root->depth = depth;
        root->lead_is_deeper = false;
    }
    if (!root->depth) return;
    root_sort(root, root->line_count);
    replace_lost_lines(root);
}

double root_effort(const Root *root) {
    uint64_t all = 1;
    for (int i = 0; i < root->move_count; i++) all += root->moves[i].nodes;
    return (double)root->moves[0].nodes / (double)all;
}

int root_live_moves(const Root *root) {
    int live = 0;
    for (int i = 0; i < root->move_count; i++) live += !root->moves[i].lost;
    return live;
}

bool root_is_proven(const Root *root) {
    for (int i = 0; i < root->line_count; i++)
        if (!score_is_proven(root->moves[i].score)) return false;
    return root->moves[0].score > 0 || !root_live_moves(root);
}
