/* One thread's working state in a search. Private to engine/search/. */
#pragma once

#include "engine/search/claims.h"
#include "engine/search/eval_cache.h"
#include "engine/search/mate_limit.h"
#include "engine/search/task.h"
#include "engine/tactics/move_picker.h"
#include "engine/tactics/vcf.h"

enum { MAX_SEARCH_PLY = 120, VCF_FAILURE_SLOTS = 1 << 12 };

/* The evaluation before a move, as the side to play after it would see it. */
typedef struct {
    uint64_t hash; /* of the position after the move */
    Score score;
} Expectation;

typedef struct {
    TtView table;
    Claims *claims; /* NULL for a lone thread */
    const Tuning *even_tuning;
    const Stances *stances;
    Tuning tunings[2]; /* by the side to move */
    Limiter limiter;
    MateLimit mate_limit;
    Vcf vcf;
    uint64_t vcf_failures[VCF_FAILURE_SLOTS];
    History history;
    Expectation expectations[MAX_HISTORY + 1]; /* by ply */
    CachedEval eval_cache[EVAL_CACHE_SLOTS];
    Nnue nnue;
    Board board; /* its ply is the distance from the root */
} Searcher;

typedef struct {
    Score alpha, beta;
    int depth;
    bool expects_cut;
} SearchWindow;

/* The table's entry for the position on the board. Under a mate limit only proofs share the usual
 * key, and an entry that the limit makes useless gives its move alone, with BOUND_NONE. */
static inline TtEntry searcher_tt_probe(Searcher *searcher) {
    const Board *board = &searcher->board;
    MateLimit limit = searcher->mate_limit;
    TtEntry usual = tt_view_probe(&searcher->table, board->hash, board->ply);
    if (!limit.last_ply || (tt_is_proof(usual) && !mate_limit_rejects(limit, board, usual.score)))
        return usual;
    TtEntry limited = tt_view_probe(&searcher->table, ~board->hash, board->ply);
    if (limited.bound == BOUND_NONE) return (TtEntry){.move = usual.move};
    return mate_limit_rejects(limit, board, limited.score) ? (TtEntry){.move = limited.move}
                                                           : limited;
}

static inline void searcher_tt_store(Searcher *searcher, TtEntry entry) {
    uint64_t hash = searcher->board.hash;
    bool is_limited = searcher->mate_limit.last_ply && !tt_is_proof(entry);
    tt_view_store(&searcher->table, is_limited ? ~hash : hash, searcher->board.ply, entry);
}

/* The search for this side's wins by fours, within the mate limit. */
static inline Vcf *searcher_vcf(Searcher *searcher, Colour attacker) {
    searcher->vcf.most_plies =
        mate_limit_for_fours(searcher->mate_limit, &searcher->board, attacker);
    return &searcher->vcf;
}

static inline const Tuning *tuning_of_mover(const Searcher *searcher) {
    return &searcher->tunings[searcher->board.to_play];
}

/* It starts with the stance of an even game. */
void searcher_start(Searcher *searcher, const SearchTask *task, Limiter limiter);

/* Suits both sides' numbers to the score that the side to move expects. */
void searcher_take_stance(Searcher *searcher, Score expected);

/* Fail-soft principal-variation search. The score means nothing once the limiter has stopped. */
Score searcher_search(Searcher *searcher, SearchWindow window);

/* The same after `move`, with the window and the score seen by the side that makes it. */
Score searcher_try(Searcher *searcher, Point move, SearchWindow window);

/* Tries to turn a presumed win or loss at the root into a proof, by covering every defence. `move`
 * is the winning move, or NO_POINT to prove that the side to move loses. 0 if it could not. */
Score searcher_prove(Searcher *searcher, Point move, int depth);
