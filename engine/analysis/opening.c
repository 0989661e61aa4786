/* Plans each form that the turn may take, and takes the best. A swap is worth what the form that it
 * hands over is not. */
#include "engine/analysis/opening.h"

#include "engine/analysis/audition.h"
#include "engine/analysis/move_search.h"
#include "engine/analysis/occasion.h"
#include "engine/analysis/resources.h"
#include "engine/board/random.h"
#include "engine/board/symmetry.h"
#include "engine/clock/stopwatch.h"
#include "engine/opening/mirrors.h"

/* In win rate. Letting the other player choose sides never scores above a half by the search's
 * count, but it does lead the game onto ground that only we have studied. */
#define WORTH_OF_CHOOSING_THE_GROUND 0.03
#define SHARE_FOR_A_GLANCE 0.05

static Plan plan_offers(Adviser *adviser, const Opening *opening, const Form *form, double share) {
    PointSet empty = opening_zone_points(opening, (Zone){0});
    PointSet choices = without_mirrors(&opening->position, &empty);
    int wanted = opening_offer_count(opening, form);
    Plan plan = {.rate = 1};
    for (Action *action = &plan.action; action->offer_count < wanted;) {
        int missing = wanted - action->offer_count;
        Ranking best = adviser_rank(adviser, &opening->position, &choices, missing,
                                    share * min_int(missing, MAX_LINES) / wanted);
        for (int i = 0; i < best.count; i++) {
            action->offers[action->offer_count++] = best.moves[i];
            set_remove(&choices, best.moves[i]);
            plan.rate = fmin(plan.rate, best.rates[i]);
        }
    }
    return plan;
}

static Plan plan_best_stone(Adviser *adviser, const Opening *opening, Zone zone, double share) {
    PointSet allowed = opening_zone_points(opening, zone);
    if (zone.kind == ZONE_CENTRE) share *= SHARE_FOR_A_GLANCE;
    Ranking best = adviser_rank(adviser, &opening->position, &allowed, 1, share);
    /* Any of the best move's mirror images will do, so the seed chooses. */
    unsigned symmetries = symmetries_of(&opening->position);
    Symmetry turn = {opening->position.size, random_below(&adviser->seed, SYMMETRIES)};
    while (!(symmetries >> turn.index & 1)) turn.index = (turn.index + 1) % SYMMETRIES;
    return (Plan){{.place_count = 1, .places = {turn_point(turn, best.moves[0])}},
                  .rate = best.rates[0]};
}

static Plan plan_form(Adviser *adviser, const Opening *opening, const Form *form, double share) {
    if (form->offers) return plan_offers(adviser, opening, form, share);
    bool is_an_ordinary_move =
        !form->picks && !faces_a_swap(opening, form) && outlook_of(opening, form) == OUTLOOK_PLAIN;
    return is_an_ordinary_move ? plan_best_stone(adviser, opening, form->zones[0], share)
                               : audition(adviser, opening, form, share);
}

/* Where the next stone must even the game out, either colour will do; so take the one that is
 * ahead as the stones stand. */
static bool likes_its_colour(Adviser *adviser, const Opening *opening) {
    return plan_best_stone(adviser, opening, (Zone){0}, SHARE_FOR_A_GLANCE).rate >= 0.5;
}

static Plan plan_turn(Adviser *adviser, const Opening *opening) {
    const Step *step = opening->step;
    if (!step->forms[0].swaps) return plan_form(adviser, opening, step->forms, 1);
    const Form *handed = &step->forms[1], *other = step->count > 2 ? &step->forms[2] : NULL;
    double bonus = faces_a_swap(opening, handed) && likes_its_colour(adviser, opening)
                       ? WORTH_OF_CHOOSING_THE_GROUND
                       : 0;
    double share = (1 - adviser->spent) / (other ? 2 : 1);
    Plan best = plan_form(adviser, opening, handed, share);
    if (best.rate + bonus <= 1 - best.rate) best = (Plan){{.swaps = true}, .rate = 1 - best.rate};
    if (!other || adviser_must_stop(adviser)) return best;
    bonus = faces_a_swap(opening, other) ? WORTH_OF_CHOOSING_THE_GROUND : 0;
    if (bonus > 0 && best.rate > 0.5 + bonus) return best;
    Plan third = plan_form(adviser, opening, other, share);
    return third.rate + bonus > best.rate ? third : best;
}

AnswerStatus engine_opening(Engine *engine, const OpeningQuestion *question,
                            const Occasion *occasion, OpeningAnswer *answer) {
    MoveQuestion terms = question->terms;
    terms.position = question->opening.position;
    if (!question->opening.step || !question_is_in_range(&terms.position, &terms.limits) ||
        (unsigned)terms.level > MAX_LEVEL)
        return ANSWER_OUT_OF_RANGE;
    Occasion whole = occasion_complete(occasion);
    *answer = (OpeningAnswer){.plan = move_time_plan(&terms, &whole)};
    answer->effort.budget_ms = answer->plan.budget;
    Adviser adviser = {resources_task(engine, &whole), terms.level, .seed = (uint64_t)terms.seed};
    SearchTask *task = &adviser.task;
    task->limits = (SearchLimits){occasion_begin(&whole, &answer->effort),
                                  (uint64_t)terms.limits.nodes, terms.limits.depth, false};
    task->threads = terms.threads;
    task->judges_forced_move = true;
    if (terms.level) task->tuning = &pattern_tuning;
    Table spare;
    Loan loan = {task->host, task->limits.deadline, .workspace = SEARCH_WORKSPACE_BYTES};
    adviser.started = now_ms();
    task->table =
        resources_table(engine, move_wants_shared_table(&terms),
                        (Workload){.nodes = fmax(adviser_nodes_in(&adviser, 1), 1)}, &loan, &spare);
    Plan plan = task->table ? plan_turn(&adviser, &question->opening) : (Plan){0};
    resources_return(&loan, &spare);
    answer->action = plan.action;
    answer->win_rate = plan.rate;
    answer->effort.nodes = adviser.nodes;
    return task->table && !adviser.is_out_of_memory ? ANSWERED : ANSWER_OUT_OF_MEMORY;
}
