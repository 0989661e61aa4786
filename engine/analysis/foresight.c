#include "engine/analysis/foresight.h"

#include "engine/game/mirrors.h"

enum { FOURTHS_TRIED = 3, MOST_DECLARED = 8 };
#define SHARE_FOR_FINDING_FOURTHS 0.2
/* In win rate. One offer that loses by force decides the game, and from before the fourth move the
 * search often misses it. So an opening that is even with few offers is the safer one. */
#define RISK_OF_AN_OFFER 0.01

static bool has_swap(const Step *step) { return step && step->forms[0].swaps; }

/* An offer is always its step's last form. */
static const Form *last_form(const Step *step) { return &step->forms[step->count - 1]; }

bool faces_a_swap(const Opening *opening, const Form *form) {
    return has_swap(opening_step_after(opening, form));
}

Outlook outlook_of(const Opening *opening, const Form *form) {
    const Step *next = opening_step_after(opening, form);
    if (!has_swap(next) && !(next && last_form(next)->offers)) return OUTLOOK_PLAIN;
    if (last_form(next)->offers) return OUTLOOK_FIFTHS;
    const Form *answer = &next->forms[1];
    if (faces_a_swap(opening, answer)) return OUTLOOK_EVEN;
    return answer->next ? OUTLOOK_FOURTH : OUTLOOK_PLAIN;
}

static PointSet empty_points(const Position *position) {
    return opening_zone_points(&(Opening){.position = *position}, (Zone){0});
}

static Ranking rank_distinct(Adviser *adviser, const Position *position, int count, double share) {
    PointSet empty = empty_points(position), choices = without_mirrors(position, &empty);
    return adviser_rank(adviser, position, &choices, count, share);
}

static double nth_rate(const Ranking *ranking, int n) {
    return ranking->rates[min_int(n, ranking->count) - 1];
}

/* Black's best fifth moves, with each rank rated by White's best fourth move against it. */
static Ranking fifths_after_a_fourth(Adviser *adviser, const Position *position, int count,
                                     double share) {
    Ranking fourths =
        rank_distinct(adviser, position, FOURTHS_TRIED, share * SHARE_FOR_FINDING_FOURTHS);
    Ranking least = {.count = count};
    for (int i = 0; i < fourths.count; i++) {
        Position after = *position;
        position_play(&after, fourths.moves[i]);
        Ranking fifths = rank_distinct(adviser, &after, count,
                                       share * (1 - SHARE_FOR_FINDING_FOURTHS) / fourths.count);
        for (int n = 1; n <= count; n++)
            if (i == 0 || nth_rate(&fifths, n) < least.rates[n - 1])
                least.rates[n - 1] = nth_rate(&fifths, n);
    }
    return least;
}

static double better_side(double rate) { return fmax(rate, 1 - rate); }

/* For the other player, if `offers` fifth moves are due. */
static double worth_of_fifths(const Step *next, const Ranking *fifths, int offers) {
    double offering = nth_rate(fifths, offers);
    if (!has_swap(next)) return offering;
    if (next->count == 2) return better_side(offering);
    /* A swap here does not hand over the offer, but the duty to find one even fifth move. */
    double swapping = 1;
    for (int i = 0; i < fifths->count; i++)
        swapping = fmin(swapping, better_side(fifths->rates[i]));
    return fmax(offering, swapping);
}

static void foresee_offers(Adviser *adviser, const Opening *after, const Form *form, double share,
                           Plan *plan) {
    const Step *next = opening_step_after(after, form), *offering = next;
    bool fourth_is_due = outlook_of(after, form) == OUTLOOK_FOURTH;
    if (fourth_is_due) offering = opening_step_after(after, &next->forms[1]);
    int most = form->declares ? min_int(opening_most_declared(after, form), MOST_DECLARED)
                              : min_int(opening_offer_count(after, last_form(offering)), MAX_LINES);
    bool chooses_count = form->declares && !plan->action.declared;
    if (plan->action.declared) most = min_int(most, plan->action.declared);
    Ranking fifths = fourth_is_due ? fifths_after_a_fourth(adviser, &after->position, most, share)
                                   : rank_distinct(adviser, &after->position, most, share);
    plan->rate = -1;
    for (int offers = chooses_count ? 1 : most; offers <= most; offers++) {
        double rate = 1 - worth_of_fifths(next, &fifths, offers);
        double risk = form->declares && fourth_is_due ? RISK_OF_AN_OFFER * offers : 0;
        if (rate - risk <= plan->rate - plan->risk) continue;
        plan->rate = rate;
        plan->risk = risk;
        if (form->declares) plan->action.declared = offers;
    }
}

void foresee(Adviser *adviser, const Opening *opening, const Form *form, double share, Plan *plan) {
    Action *action = &plan->action;
    Opening after = *opening;
    if (form->picks) position_play(&after.position, action->pick);
    for (int i = 0; i < form->places && !form->picks; i++)
        position_play(&after.position, action->places[i]);
    Outlook outlook = outlook_of(opening, form);
    if (outlook == OUTLOOK_EVEN) {
        plan->rate = 0.5;
    } else if (outlook != OUTLOOK_PLAIN) {
        foresee_offers(adviser, &after, form, share, plan);
    } else {
        PointSet choices = {0};
        if (form->picks && action->places[0]) set_add(&choices, action->places[0]);
        else choices = empty_points(&after.position);
        Ranking best = adviser_rank(adviser, &after.position, &choices, 1, share);
        if (form->picks) action->places[0] = best.moves[0];
        plan->rate = form->picks                   ? best.rates[0]
                     : faces_a_swap(opening, form) ? 1 - better_side(best.rates[0])
                                                   : 1 - best.rates[0];
    }
}
