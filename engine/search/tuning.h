/* The search's tuned numbers. Depths are in sixteenths of a ply, margins in score, and policy_terms
 * in POLICY_PER_LOGIT. */
#pragma once

enum { ONE_PLY = 16 };

typedef struct {
    /* The depth that a move costs before any reduction. */
    int cost_calm;
    int cost_defence;
    int cost_four;

    /* Late moves are reduced by their rank and by how far their policy falls below the best's. */
    int reduce_by_rank;
    int reduce_by_gap;
    int reduce_less_on_pv;
    int reduce_more_at_cut;
    int reduce_defence_percent;

    /* Moves beyond a rank or a gap in policy are not searched at all. Ranks are in sixteenths. */
    int rank_limit;
    int rank_limit_per_ply;
    int gap_limit;
    int gap_limit_per_ply;
    /* Both limits widen while every move so far loses. */
    int losing_extra_ranks;
    int losing_extra_gap;

    int futility_margin;
    int futility_per_ply;
    int razor_margin;
    int razor_per_ply;
    int null_move_depth;
    int null_move_cost;
    int iir_depth;
    int iir_reduction;
    int singular_depth;
    int singular_margin;
    int singular_extension;

    int countermove_bonus;
    int aspiration_window;
    int root_reduce_percent;
    int three_discount;         /* off cost_calm, for a move that makes a three */
    int futility_doubt_percent; /* of its lead over the window, that a pruned node does not claim */
    int counter_four_discount;  /* off cost_four, for a side that is threatened */
    int pv_extra_gap;
    int defence_less_gap;

    /* Where the network expects the score to swing, the margins, the depth and the gap all
     * grow. */
    int futility_by_uncertainty;
    int razor_by_uncertainty;
    int depth_by_uncertainty;
    int gap_by_uncertainty;

    /* How much too shallow an entry of the table may be and still settle a node. */
    int tt_slack;
    int tt_slack_by_lead;
    int tt_trust_percent; /* how far an entry that does not settle it corrects the evaluation */

    /* How far below and above the window an evaluation still gets the network's second stage. */
    int second_stage_below;
    int second_stage_above;
    int second_stage_per_ply;
    int second_stage_by_uncertainty;

    int parent_trust_percent; /* how far the evaluation before a move corrects the one after it */
    int lopsided_margin_percent; /* of the window's excess over a score that all but wins */

    /* Beside countermove_bonus, for what the search has learnt: see countermoves.h. */
    int second_countermove_bonus;
    int earlier_countermove_bonus;
    int forestall_bonus;
    int history_bonus;

    int three_bonus;      /* a three leaves few replies, so it is cheap to try early */
    int threatened_reach; /* how far past the horizon an unquiet position is still searched */

    /* More moves are tried where the evaluation leads the window, or the score may swing. */
    int gap_by_lead;
    int ranks_by_lead;
    int ranks_by_uncertainty;

    int reduce_always; /* for every move but the first, whatever its rank and gap */
    int pv_extra_cost;
    int fail_low_doubt; /* how far a failing node's score stays near its evaluation */
} Tuning;

extern const Tuning network_tuning;
