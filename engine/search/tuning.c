#include "engine/search/tuning.h"

const Tuning network_tuning = {
#include "engine/search/network_tuning.inc"
};

const Tuning pattern_tuning = {
    .cost_calm = 16,
    .cost_defence = 12,
    .cost_four = 13,
    .reduce_by_rank = 78,
    .reduce_by_gap = 48,
    .reduce_less_on_pv = 11,
    .reduce_more_at_cut = 15,
    .reduce_defence_percent = 92,
    .rank_limit = 30,
    .rank_limit_per_ply = 29,
    .gap_limit = 378,
    .gap_limit_per_ply = 38,
    .losing_extra_ranks = 14,
    .losing_extra_gap = 262,
    .futility_margin = 27,
    .futility_per_ply = 40,
    .razor_margin = 172,
    .razor_per_ply = 108,
    .null_move_depth = 63,
    .null_move_cost = 81,
    .no_hint_depth = 48,
    .no_hint_cost = 12,
    .singular_depth = 112,
    .singular_margin = 56,
    .singular_extension = 10,
    .killer_merit = 154,
    .counter_merit = 140,
    .history_merit = 152,
    .aspiration_window = 22,
    .root_reduce_percent = 53,
};
