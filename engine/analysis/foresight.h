/* What a turn that places stones is worth to its player, once the rest of the protocol is played
 * well by both. Private to engine/analysis/. */
#pragma once

#include "engine/analysis/adviser.h"
#include "engine/game/opening.h"

typedef struct {
    Action action;
    double rate;      /* for the player who takes it */
    double risk;      /* counts against the rate when plans are compared */
    const Form *form; /* of the action, or the one that a swap hands over */
} Plan;

/* How far a form's worth has to be looked for. */
typedef enum {
    OUTLOOK_PLAIN,  /* in the position that it leaves */
    OUTLOOK_FIFTHS, /* in the fifth moves that will be offered */
    OUTLOOK_FOURTH, /* in those, after the best fourth move */
    OUTLOOK_EVEN,   /* nowhere: whatever is placed, a later turn must even it out */
} Outlook;

Outlook outlook_of(const Opening *opening, const Form *form);

/* Whether the other player may then take the better side. */
bool faces_a_swap(const Opening *opening, const Form *form);

/* The plan comes with its stones or its pick. This rates it, and adds the best number to declare or
 * the best sixth move, if the form has one and the plan does not yet. */
void foresee(Adviser *adviser, const Opening *opening, const Form *form, double share, Plan *plan);
