#include "engine/analysis/successive_halving.h"

#include "engine/board/random.h"
#include "engine/board/symmetry.h"

enum {
    MAX_CANDIDATES = 243,
    LEAST_CANDIDATES = 6,
    NODES_FOR_A_CANDIDATE = 3000,
    DRAWS_FOR_A_CANDIDATE = 8,
    THINNING = 3,
    NEARBY = 3,
    FOURTHS_FOR_BALANCE = 18,
    FOURTHS_FOR_ADVANTAGE = 9,
};
#define SHARE_FOR_FINDING_FOURTHS 0.1
/* The most that the seed adds to a candidate's win rate, so that openings vary. */
#define WHIM 0.015

typedef struct {
    Point points[MAX_PLACED]; /* the stones, or the pick */
    uint64_t shape;
    double whim, appeal;
} Candidate;

typedef struct {
    int count;
    Candidate of[MAX_CANDIDATES];
} Field;

static Point draw_point(const PointSet *points, uint64_t *seed) {
    SetCursor cursor = set_cursor(points);
    for (int skipped = random_below(seed, set_count(points)); skipped > 0; skipped--)
        set_next(&cursor);
    return set_next(&cursor);
}

/* A stone far from all others is a wasted move, and seldom leaves an even game. */
static PointSet likely_points(const Opening *opening, Zone zone) {
    PointSet allowed = opening_zone_points(opening, zone), near = {0};
    SetCursor cursor = set_cursor(&allowed);
    for (Point point; (point = set_next(&cursor));)
        for (int i = 0; i < opening->move_count; i++)
            set_add_if(&near, point, point_distance(point, opening->moves[i]) <= NEARBY);
    return zone.kind != ZONE_ANYWHERE || set_is_empty(&near) ? allowed : near;
}

/* The same in all eight orientations. */
static uint64_t shape_of(const Position *position) {
    Position standard = turn_position(turn_to_standard(position, NULL), position);
    uint64_t shape = 0;
    for (int i = 0; i < SET_WORDS; i++)
        shape = random_mix(random_mix(shape + standard.stones[BLACK].words[i]) +
                           standard.stones[WHITE].words[i] + 1);
    return shape;
}

static void draw_field(Field *field, Adviser *adviser, const Opening *opening, const Form *form,
                       int wanted) {
    for (int draws = 0; draws < DRAWS_FOR_A_CANDIDATE * wanted && field->count < wanted; draws++) {
        Candidate drawn = {0};
        Opening after = *opening;
        for (int i = 0; i < form->places; i++) {
            PointSet points = likely_points(&after, form->zones[i]);
            drawn.points[i] = after.moves[after.move_count++] = draw_point(&points, &adviser->seed);
            position_play(&after.position, drawn.points[i]);
        }
        drawn.shape = shape_of(&after.position);
        int twin = 0;
        while (twin < field->count && field->of[twin].shape != drawn.shape) twin++;
        if (twin == field->count) field->of[field->count++] = drawn;
        if (adviser_must_stop(adviser)) return;
    }
}

/* Returns the share of the limits that is left. */
static double gather(Field *field, Adviser *adviser, const Opening *opening, const Form *form,
                     double share) {
    Outlook outlook = outlook_of(opening, form);
    if (form->picks) {
        SetCursor cursor = set_cursor(&opening->offered);
        for (Point point; (point = set_next(&cursor));)
            field->of[field->count++] = (Candidate){.points = {point}};
    } else if (outlook == OUTLOOK_FIFTHS) {
        PointSet allowed = opening_zone_points(opening, form->zones[0]);
        allowed = distinct_points(&opening->position, &allowed);
        int count = faces_a_swap(opening, form) ? FOURTHS_FOR_BALANCE : FOURTHS_FOR_ADVANTAGE;
        Ranking best = adviser_rank(adviser, &opening->position, &allowed, count,
                                    share * SHARE_FOR_FINDING_FOURTHS);
        for (int i = 0; i < best.count; i++)
            field->of[field->count++] = (Candidate){.points = {best.moves[i]}};
        return share * (1 - SHARE_FOR_FINDING_FOURTHS);
    } else {
        double affordable = adviser_nodes_in(adviser, share) / NODES_FOR_A_CANDIDATE;
        int wanted = (int)fmin(fmax(affordable, LEAST_CANDIDATES), MAX_CANDIDATES);
        draw_field(field, adviser, opening, form, outlook == OUTLOOK_EVEN ? 1 : wanted);
    }
    return share;
}

static int by_appeal(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->appeal != second->appeal) return first->appeal < second->appeal ? 1 : -1;
    return memcmp(first->points, second->points, sizeof first->points);
}

static int survivors(int count) { return (count + THINNING - 1) / THINNING; }

/* Leaves `best` alone if the limits cut a later round short. */
static void play_round(Field *field, Adviser *adviser, const Opening *opening, const Form *form,
                       double share, Plan *best) {
    Plan leader = {0};
    double top = -INFINITY;
    for (Candidate *candidate = field->of; candidate < field->of + field->count; candidate++) {
        if (isfinite(top) && adviser_must_stop(adviser)) {
            if (!best->action.place_count) *best = leader;
            return;
        }
        Plan plan = {.action.place_count = form->places};
        if (form->picks) plan.action.pick = candidate->points[0];
        else memcpy(plan.action.places, candidate->points, sizeof candidate->points);
        foresee(adviser, opening, form, share / field->count, &plan);
        candidate->appeal = plan.rate - plan.risk + candidate->whim;
        if (candidate->appeal > top) leader = plan;
        top = fmax(top, candidate->appeal);
    }
    *best = leader;
    qsort(field->of, (size_t)field->count, sizeof *field->of, by_appeal);
}

Plan successive_halving(Adviser *adviser, const Opening *opening, const Form *form, double share) {
    Field field = {0};
    share = gather(&field, adviser, opening, form, share);
    for (int i = 0; i < field.count && !form->picks; i++)
        field.of[i].whim = WHIM * random_below(&adviser->seed, 1000) / 1000;
    int rounds = 1;
    for (int count = survivors(field.count); count > 1; count = survivors(count)) rounds++;
    Plan best = {0};
    for (int round = 0; round < rounds && (!round || !adviser_must_stop(adviser)); round++) {
        play_round(&field, adviser, opening, form, share / rounds, &best);
        field.count = survivors(field.count);
    }
    return best;
}
