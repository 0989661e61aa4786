#include "engine/analysis/difficulty.h"

#include "engine/analysis/move.h"

/* A level tries until its hits or its misses lead by so many. A strong one nearly always solves a
 * given puzzle or nearly never, so it needs fewer tries. */
enum { LEAD = 3, STEADY_LEAD = 2, FIRST_STEADY_LEVEL = 6, MOST_TRIES = 9 };

typedef struct {
    Engine *engine;
    Occasion occasion;
    MoveQuestion question;
    int mate;
    PointSet solutions;
    Difficulty found;
} Trial;

static bool solves_once(Trial *trial) {
    MoveAnswer answer;
    trial->question.seed--; /* apart from the seeds that people count up from 0 */
    trial->found.status = engine_move(trial->engine, &trial->question, &trial->occasion, &answer);
    if (trial->found.status) return false;
    if (answer.search.stopped_by == STOP_CANCELLED) trial->found.status = ANSWER_CANCELLED;
    trial->found.nodes += answer.effort.nodes;
    /* The review may have had no room to find every solution. */
    if (answer.best.score >= win_at(trial->mate)) set_add(&trial->solutions, answer.move);
    return set_has(&trial->solutions, answer.move);
}

static bool mostly_solves(Trial *trial, int level) {
    trial->question.level = fmax(level, WEAKEST_LEVEL);
    int lead = 0, enough = level < FIRST_STEADY_LEVEL ? LEAD : STEADY_LEAD;
    for (int tries = 0; tries < MOST_TRIES && abs(lead) < enough && !trial->found.status; tries++)
        lead += solves_once(trial) ? 1 : -1;
    return lead > 0;
}

Difficulty difficulty_of(Engine *engine, const Occasion *occasion, const Position *position,
                         int mate, const PointSet *solutions, double spare_nodes) {
    Trial trial = {engine,
                   *occasion,
                   {*position, .table = TABLE_PRIVATE, .skips_rates = true},
                   .mate = mate,
                   .solutions = *solutions};
    trial.question.limits.nodes =
        (int64_t)fmin(fmax(spare_nodes / (MAX_LEVEL * MOST_TRIES), 1), 0x1p62);
    trial.occasion.asked_at = 0;
    /* A clock must not change the rating, and a level's own nodes keep it short. */
    trial.occasion.most_ms = INFINITY;
    /* From the top down, since a weak level may hit on a move that a stronger one rejects. */
    int level = MAX_LEVEL;
    while (level && mostly_solves(&trial, level - 1)) level--;
    trial.found.level = level;
    return trial.found;
}
