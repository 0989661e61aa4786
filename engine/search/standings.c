#include "engine/search/standings.h"

#include <limits.h>
#include <string.h>

typedef struct {
    const RootMove *moves;
    int progress; /* in half iterations */
} Ranking;

void standings_init(Standings *standings) {
    pthread_mutex_init(&standings->mutex, NULL);
    standings->depth = standings->finished_step = 0;
    atomic_init(&standings->step, 0);
    standings->is_set = standings->lead_is_deeper = false;
}

void standings_destroy(Standings *standings) { pthread_mutex_destroy(&standings->mutex); }

/* Whether `ranking` has proven a loss for a line that `other` still trusts. */
static bool refutes(const Root *root, Ranking ranking, Ranking other) {
    PointSet trusted = {0};
    for (int i = 0; i < root->line_count; i++)
        if (!other.moves[i].lost) set_add(&trusted, other.moves[i].move);
    for (int i = 0; i < root->move_count; i++)
        if (ranking.moves[i].lost && set_has(&trusted, ranking.moves[i].move)) return true;
    return false;
}

static Score proven_win(RootMove line) { return line.score >= SCORE_PROVEN ? line.score : 0; }

/* Proofs count first, then depth, then the score. */
static bool outranks(const Root *root, Ranking ours, Ranking theirs) {
    for (int i = 0; i < root->line_count; i++) {
        int lead = proven_win(ours.moves[i]) - proven_win(theirs.moves[i]);
        if (lead) return lead > 0;
    }
    bool we_refute = refutes(root, ours, theirs);
    if (we_refute != refutes(root, theirs, ours)) return we_refute;
    if (ours.progress != theirs.progress) return ours.progress > theirs.progress;
    return ours.moves[0].score >= theirs.moves[0].score;
}

void standings_exchange(Standings *standings, Root *root, int step) {
    size_t bytes = (size_t)root->move_count * sizeof *root->moves;
    pthread_mutex_lock(&standings->mutex);
    int depth = max_int(root->depth, standings->depth);
    Ranking ours = {root->moves, 2 * root->depth + root->lead_is_deeper};
    Ranking theirs = {standings->moves, 2 * standings->depth + standings->lead_is_deeper};
    bool we_lead = !standings->is_set || outranks(root, ours, theirs);
    if (we_lead) memcpy(standings->moves, root->moves, bytes);
    else memcpy(root->moves, standings->moves, bytes);
    root->lead_is_deeper = standings->lead_is_deeper =
        (we_lead ? ours : theirs).progress > 2 * depth;
    root->depth = depth;
    standings->depth = depth;
    standings->finished_step = max_int(standings->finished_step, step);
    standings->step = root_is_proven(root) ? INT_MAX : standings->finished_step;
    standings->is_set = true;
    pthread_mutex_unlock(&standings->mutex);
}
