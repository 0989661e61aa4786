/* The search's tuned constants. Depths are in sixteenths of a ply, margins in score, and merits in
 * MERIT_PER_LOGIT. */
#pragma once

enum { ONE_PLY = 16 };

enum {
    /* The depth that a move costs before any reduction. */
    COST_CALM = 16,
    COST_DEFENCE = 12,
    COST_FOUR = 13,

    /* Late moves are reduced by their rank and by how far their merit falls below the best's. */
    REDUCE_BY_RANK = 78,
    REDUCE_BY_GAP = 48,
    REDUCE_LESS_ON_PV = 11,
    REDUCE_MORE_AT_CUT = 15,
    REDUCE_DEFENCE_PERCENT = 92,

    /* Moves beyond a rank or a gap in merit are not searched at all. Ranks are in sixteenths. */
    RANK_LIMIT = 30,
    RANK_LIMIT_PER_PLY = 29,
    GAP_LIMIT = 378,
    GAP_LIMIT_PER_PLY = 38,
    /* Both limits widen while every move so far loses. */
    LOSING_EXTRA_RANKS = 14,
    LOSING_EXTRA_GAP = 262,

    FUTILITY_MARGIN = 27,
    FUTILITY_PER_PLY = 40,
    RAZOR_MARGIN = 172,
    RAZOR_PER_PLY = 108,
    NULL_MOVE_DEPTH = 63,
    NULL_MOVE_COST = 81,
    NO_HINT_DEPTH = 48,
    NO_HINT_COST = 12,
    SINGULAR_DEPTH = 112,
    SINGULAR_MARGIN = 56,
    SINGULAR_EXTENSION = 10,

    KILLER_MERIT = 154,
    COUNTER_MERIT = 140,
    HISTORY_MERIT = 152,
    ASPIRATION_WINDOW = 22,
    ROOT_REDUCE_PERCENT = 53,
};
