#include "engine/search/root_proof.h"

#include <string.h>

enum {
    /* From here up, walking the defences often ends sooner than the next iteration would. */
    ALL_BUT_WON = 1150,
    LEAST_PROOF_NODES = 20000,
    LEAST_EARLY_PROOF_NODES = 5000,
    REOPENED_SCORE = 1000,
    REPAIR_DEPTH = 4,
};

static void prove_best_line(Root *root, int depth) {
    RootMove *best = &root->moves[0];
    searcher_take_stance(&root->searcher, best->score);
    Score score =
        searcher_prove(&root->searcher, best->score > 0 ? best->move : NO_POINT, depth * ONE_PLY);
    if (score > 0) best->score = score;
    /* The proof gives one length for all the moves; the search's order of them stands. */
    for (int i = 0; score < 0 && i < root->move_count; i++) {
        if (!root->moves[i].lost) root->moves[i].score = score;
        root->moves[i].lost = true;
    }
}

bool root_proof_is_due(const Root *root) {
    const Limiter *limiter = &root->searcher.limiter;
    Score score = root->moves[0].score;
    return (score_is_decisive(score) || score >= ALL_BUT_WON) && !score_is_proven(score) &&
           !limiter->stop && limiter->nodes >= root->next_proof;
}

/* A presumed result gets twice the nodes so far, and a likely win as many again. */
void root_prove(Root *root) {
    Limiter *limiter = &root->searcher.limiter;
    uint64_t before = limiter->nodes;
    uint64_t limit = limiter_narrow(limiter, score_is_decisive(root->moves[0].score)
                                                 ? 2 * before + LEAST_PROOF_NODES
                                                 : before + LEAST_EARLY_PROOF_NODES);
    prove_best_line(root, root->depth + 1);
    limiter_widen(limiter, limit);
    root->next_proof = limiter->nodes + (limiter->nodes - before) / 4;
}

/* Searches afresh under the mate limit. Most of the old proof is quick enough, so mending its
 * longest branches is tried first. */
static bool prove_within_limit(Root *root, int last_depth) {
    const Searcher *searcher = &root->searcher;
    bool we_win = root->moves[0].score > 0;
    root->depth = 0;
    prove_best_line(root, REPAIR_DEPTH);
    while (!root_is_proven(root) && !searcher->limiter.stop &&
           root->depth < min_int(last_depth, searcher->mate_limit.last_ply)) {
        root_deepen(root);
        Score score = we_win ? root->moves[0].score : -root->moves[0].score;
        if (score > SCORE_EVAL_LIMIT && score < SCORE_PROVEN && !searcher->limiter.stop)
            prove_best_line(root, root->depth + 1);
    }
    return root_is_proven(root);
}

static bool find_quicker_win(Root *root, int last_depth) {
    RootMove known[MAX_CELLS];
    memcpy(known, root->moves, sizeof known);
    for (RootMove *entry = root->moves; entry < root->moves + root->move_count; entry++)
        if (!entry->lost) entry->score = REOPENED_SCORE;
    bool is_quicker = prove_within_limit(root, last_depth) && root->moves[0].score > known->score;
    RootMove quicker = root->moves[0];
    memcpy(root->moves, known, sizeof known);
    if (!is_quicker) return false;
    int place = 0;
    while (root->moves[place].move != quicker.move) place++;
    root->moves[place] = quicker;
    root_promote(root, place, 0);
    return true;
}

/* The defences that last longest are tried again, and those that still hold come first. */
static bool find_quicker_loss(Root *root, int last_depth) {
    Score longest = root->moves[0].score;
    for (RootMove *entry = root->moves; entry < root->moves + root->move_count; entry++) {
        entry->lost = entry->score < longest;
        if (!entry->lost) entry->score = -REOPENED_SCORE;
    }
    prove_within_limit(root, last_depth);
    for (RootMove *entry = root->moves; entry < root->moves + root->move_count; entry++) {
        if (!entry->lost) entry->score = longest;
        entry->lost = true;
    }
    root_sort(root, root->move_count);
    return root->moves[0].score < longest;
}

void root_shorten(Root *root, int last_depth) {
    Searcher *searcher = &root->searcher;
    Colour us = searcher->board.to_play;
    bool we_win = root->moves[0].score > 0;
    int depth = root->depth, line_count = root->line_count;
    root->line_count = 1;
    if (!we_win) root_sort(root, root->move_count);
    for (int plies;
         !searcher->limiter.stop && (plies = abs(score_mate(root->moves[0].score))) > 4;) {
        searcher->mate_limit = (MateLimit){plies - 2, we_win ? us : opponent_of(us)};
        if (!(we_win ? find_quicker_win : find_quicker_loss)(root, last_depth)) break;
    }
    searcher->mate_limit.last_ply = searcher->vcf.most_plies = 0;
    root->depth = depth;
    root->line_count = line_count;
}
