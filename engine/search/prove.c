/* Turns a presumed win into a proof. The search prunes unlikely defences; this walks all of them,
 * and asks the search only for the attacker's moves.
 *
 * Most defences are irrelevant and lose just as a pass would. So the pass is refuted first, and
 * each defence is met by replaying that refutation from the hash table. */
#include <assert.h>

#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/search/searcher.h"
#include "engine/solver/zone.h"
#include "engine/tactics/defences.h"

typedef struct {
    uint64_t twin; /* XORed into the hash, it gives a position that is already won; or 0 */
    int depth;     /* the deepest search to ask for; 0 replays without searching */
    bool is_new;   /* the twin lacks only the last move */
} Guide;

/* Both return the plies to the five, or 0. */
static int prove_attack(Searcher *searcher, Guide guide);
static int prove_defence(Searcher *searcher, Guide guide);

static int after(Searcher *searcher, Point move, Guide guide, int (*prove)(Searcher *, Guide)) {
    Board *board = &searcher->board;
    if (board->ply >= MAX_SEARCH_PLY || limiter_tick(&searcher->limiter)) return 0;
    board_make(board, move);
    int plies = mate_limit_has_run_out(searcher->mate_limit, board) ? 0 : prove(searcher, guide);
    board_undo(board);
    return plies ? plies + 1 : 0;
}

static int remember(Searcher *searcher, Point move, Score score, Bound bound) {
    const Board *board = &searcher->board;
    assert(score_is_proven(score));
    searcher_tt_store(searcher, (TtEntry){move, score, 8 * ONE_PLY, bound});
    return abs(score_mate(score)) - board->ply;
}

static int attack_with(Searcher *searcher, Point move, Guide guide) {
    const Board *board = &searcher->board;
    if (!board_is_empty(board, move) || !board_allows(board, move, board->to_play)) return 0;
    int plies = after(searcher, move, guide, prove_defence);
    return plies ? remember(searcher, move, win_at(board->ply + plies), BOUND_LOWER) : 0;
}

/* A move without a bound is from before the mate limit, and may still win in time. */
static Point winning_move(TtEntry entry) {
    bool wins = entry.bound & BOUND_LOWER && entry.score > SCORE_EVAL_LIMIT;
    return wins || entry.bound == BOUND_NONE ? entry.move : NO_POINT;
}

static int attack_by_search(Searcher *searcher, Guide guide) {
    const Board *board = &searcher->board;
    Point tried = NO_POINT;
    for (int depth = 2 * ONE_PLY; depth <= guide.depth && !searcher->limiter.stop;
         depth += ONE_PLY) {
        Score score = searcher_search(
            searcher, (SearchWindow){-SCORE_PER_LOGIT, SCORE_EVAL_LIMIT + 1, depth, true});
        if (searcher->limiter.stop || score < -SCORE_EVAL_LIMIT) return 0;
        if (score >= SCORE_PROVEN) return score_mate(score) - board->ply;
        Point move = winning_move(searcher_tt_probe(searcher));
        if (!move || move == tried) continue;
        tried = move;
        int plies = attack_with(searcher, move, (Guide){.depth = guide.depth});
        if (plies) return plies;
    }
    return 0;
}

static int prove_attack(Searcher *searcher, Guide guide) {
    const Board *board = &searcher->board;
    int plies = vcf_quick_plies(searcher_vcf(searcher, board->to_play));
    if (plies) return plies;
    TtEntry entry = searcher_tt_probe(searcher);
    if (entry.bound & BOUND_LOWER && entry.score >= SCORE_PROVEN)
        return score_mate(entry.score) - board->ply;
    PointSet blocks;
    if (threats_stoppers(board, opponent_of(board->to_play), THREAT_FIVE, &blocks)) {
        SetCursor cursor = set_cursor(&blocks);
        for (Point block; !plies && (block = set_next(&cursor));) {
            /* A four and its block most often change nothing, so the twin has neither. */
            uint64_t twin = guide.twin ^ (guide.is_new ? stone_hash[board->to_play][block] : 0);
            plies = attack_with(searcher, block, (Guide){twin, .depth = guide.depth});
        }
        return plies;
    }
    if (guide.twin) {
        Point move =
            winning_move(tt_view_probe(&searcher->table, board->hash ^ guide.twin, board->ply));
        if ((plies = attack_with(searcher, move, (Guide){.twin = guide.twin}))) return plies;
    }
    if (guide.depth &&
        (plies = attack_with(searcher, winning_move(entry), (Guide){.depth = guide.depth})))
        return plies;
    return attack_by_search(searcher, guide);
}

static Point stored_move(void *table, uint64_t hash) { return tt_view_probe(table, hash, 0).move; }

/* The most natural come first, but fours last, so that their twins are already won. */
static int list_defences(Searcher *searcher, PointSet others, Point *moves) {
    const Board *board = &searcher->board;
    PointSet fours = others;
    set_intersect(&fours, &board->threats.fours[board->to_play]);
    set_subtract(&others, &fours);
    int count = picker_list(&searcher->nnue, board, &others, moves);
    return count + picker_list(&searcher->nnue, board, &fours, moves + count);
}

/* Leaves out the moves that lose as a pass does, and gives the plies in which they do, or 0. */
static int narrow_to_zone(Searcher *searcher, PointSet *moves) {
    PointSet zone = *moves;
    int plies = zone_narrow(&searcher->vcf, (Strategy){&searcher->table, stored_move}, &zone);
    if (!mate_limit_allows(searcher->mate_limit, &searcher->board, plies)) return 0;
    *moves = zone;
    return plies;
}

/* `longest` is the plies in which the moves that are not listed lose. A defence that another thread
 * is at goes to the end of the list, once. */
static int refute_defences(Searcher *searcher, Guide guide, PointSet moves, int longest) {
    const Board *board = &searcher->board;
    bool is_forced = board_has(board, opponent_of(board->to_play), THREAT_FIVE);
    Point defences[2 * MAX_CELLS], stoutest = NO_POINT;
    int listed = list_defences(searcher, moves, defences);
    for (int i = 0, count = listed; i < count; i++) {
        Point move = defences[i];
        uint64_t claim = claim_of_defence(board_hash_after(board, move));
        bool is_shared = searcher->claims && listed > 1 && i < listed;
        if (is_shared && !claim_take(searcher->claims, claim)) {
            defences[count++] = move;
            continue;
        }
        Guide next = {guide.twin, guide.depth, .is_new = !is_forced && !guide.twin};
        if (next.is_new) next.twin = stone_hash[board->to_play][move];
        int plies = after(searcher, move, next, prove_attack);
        if (is_shared) claim_release(searcher->claims, claim);
        if (!plies) {
            /* The search tries this move first from now on, so it can correct itself. */
            if (guide.depth && !searcher->limiter.stop)
                searcher_tt_store(searcher, (TtEntry){move, -SCORE_EVAL_LIMIT, 0, BOUND_LOWER});
            return 0;
        }
        if (plies > longest) stoutest = move;
        longest = max_int(longest, plies);
    }
    return remember(searcher, stoutest, loss_at(board->ply + longest), BOUND_UPPER);
}

static int prove_defence(Searcher *searcher, Guide guide) {
    const Board *board = &searcher->board;
    Colour defender = board->to_play, attacker = opponent_of(defender);
    if (board_has(board, defender, THREAT_FIVE) || !referee_can_move(board)) return 0;
    TtEntry entry = searcher_tt_probe(searcher);
    if (entry.bound & BOUND_UPPER && entry.score <= -SCORE_PROVEN)
        return -score_mate(entry.score) - board->ply;

    PointSet moves = board->empty;
    bool forced = board_has(board, attacker, THREAT_FIVE);
    int longest = defences_or_blocks(searcher_vcf(searcher, attacker), true, &moves);
    if (!forced && !guide.twin && !after(searcher, PASS, guide, prove_attack)) return 0;
    if (rule_has_zones(board->rule) && !longest &&
        (!guide.twin || after(searcher, PASS, guide, prove_attack)))
        longest = narrow_to_zone(searcher, &moves);
    return refute_defences(searcher, guide, moves, longest);
}

Score searcher_prove(Searcher *searcher, Point move, int depth) {
    Guide guide = {.depth = depth};
    int plies = move ? attack_with(searcher, move, guide) : prove_defence(searcher, guide);
    if (!plies) return 0;
    return move ? win_at(plies) : loss_at(plies);
}
