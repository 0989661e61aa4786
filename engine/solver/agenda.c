#include "engine/solver/agenda.h"

#include "engine/board/renju.h"
#include "engine/solver/options.h"
#include "engine/tactics/move_picker.h"

/* How a guess doubles, in sixteenths for each logit: of the position's value for the side to move,
 * and of the policy's gap to its first choice. Tuned on hard wins from self-play under renju. */
typedef struct {
    int own_by_value, own_by_gap, other_by_value, other_by_gap;
} Slopes;

static const Slopes attack_slopes = {12, 6, 8, 2}, defence_slopes = {4, 12, 14, 10};

enum {
    UNIT = 64,
    MOST_VALUE = 600,
    MOST_GAP = 12 * POLICY_PER_LOGIT,
    QUIET_DEFENCE_GAP = 3 * POLICY_PER_LOGIT,
    PROOF_OF_THE_OTHERS = 6 * UNIT,
    FAVOURITE_POLICY = 1 << 14,
};

/* UNIT, doubled so many sixteenths of a time; in straight pieces. */
static int32_t doubled(int sixteenths) {
    int steps = clamp_int(sixteenths + 96, 0, 16 * 20);
    return max_int((16 + steps % 16) << (steps / 16) >> 4, 1);
}

static AgendaItem guess_at(const Agenda *agenda, Point move, int gap) {
    const Slopes *slopes = agenda->attacks ? &attack_slopes : &defence_slopes;
    gap = min_int(gap, MOST_GAP);
    int own = gap * slopes->own_by_gap / POLICY_PER_LOGIT -
              agenda->value * slopes->own_by_value / SCORE_PER_LOGIT;
    int other = agenda->value * slopes->other_by_value / SCORE_PER_LOGIT -
                gap * slopes->other_by_gap / POLICY_PER_LOGIT;
    return (AgendaItem){move, {doubled(own), doubled(other)}};
}

static AgendaItem last_resort(Point move) { return (AgendaItem){move, {ENDLESS - 1, UNIT}}; }

static void bring_up_next(Agenda *agenda, const Board *board) {
    int policy = 0;
    Point move = picker_next(&agenda->picker, &policy);
    if (!move && agenda->has_others && !agenda->is_at_others) {
        agenda->is_at_others = true;
        picker_start(&agenda->picker, agenda->nnue, board, NULL, &agenda->others, false);
        move = pass_is_a_fair_test(board) ? PASS : picker_next(&agenda->picker, &policy);
    }
    agenda->next = agenda->is_at_others
                       ? last_resort(move)
                       : guess_at(agenda, move, max_int(agenda->best_policy - policy, 0));
}

static void rank_moves(Agenda *agenda, Prover *prover, const PointSet *moves) {
    const Board *board = prover->vcf.board;
    MovePicker *picker = &agenda->picker;
    picker_start(picker, prover->nnue, board, NULL, moves, false);
    /* The network has never been shown a position with a four to block. */
    if (board_has(board, opponent_of(board->to_play), THREAT_FIVE))
        agenda->value = agenda->attacks ? MOST_VALUE : -MOST_VALUE;
    else agenda->value = clamp_int(nnue_score(prover->nnue, board), -MOST_VALUE, MOST_VALUE);
    agenda->best_policy = 0;
    picker_next(picker, &agenda->best_policy);
    picker_rewind(picker);
}

/* With no threat to go by, the policy says which defences are likely. */
static void rank_quiet_defences(Agenda *agenda, Prover *prover) {
    PointSet near = agenda->others;
    set_intersect(&near, &prover->vcf.board->near);
    rank_moves(agenda, prover, &near);
    MovePicker *picker = &agenda->picker;
    int kept = 0;
    for (int i = 0; i < picker->count; i++) {
        if (picker->keys[i] < picker_key(0, agenda->best_policy - QUIET_DEFENCE_GAP)) continue;
        set_remove(&agenda->others, picker_key_move(picker->keys[i]));
        picker->keys[kept++] = picker->keys[i];
    }
    picker->count = kept;
    picker_rewind(picker);
}

bool agenda_open(Agenda *agenda, Prover *prover, int left, Point favourite) {
    const Board *board = prover->vcf.board;
    agenda->nnue = prover->nnue;
    agenda->attacks = board->to_play == prover->attacker;
    agenda->taken = agenda->least_plies = 0;
    agenda->has_others = agenda->is_at_others = false;
    if (agenda->attacks) {
        PointSet attacks = attacks_of(prover, left);
        rank_moves(agenda, prover, &attacks);
        for (int i = 0; favourite && i < agenda->picker.count; i++)
            if (picker_key_move(agenda->picker.keys[i]) == favourite)
                agenda->picker.keys[i] = picker_key(favourite, FAVOURITE_POLICY);
    } else {
        Defences defences = defences_of(prover, left);
        if (defences.is_safe) return false;
        agenda->least_plies = defences.plies;
        agenda->others = defences.others;
        agenda->has_others = !set_is_empty(&defences.others);
        if (agenda->has_others && set_is_empty(&defences.likely))
            rank_quiet_defences(agenda, prover);
        else rank_moves(agenda, prover, &defences.likely);
    }
    bring_up_next(agenda, board);
    return true;
}

AgendaItem agenda_take(Agenda *agenda, const Board *board) {
    AgendaItem item = agenda->next;
    agenda->taken++;
    bring_up_next(agenda, board);
    return item;
}

int32_t agenda_rest(const Agenda *agenda) {
    if (!agenda->next.move) return 0;
    return agenda->next.odds.other +
           (agenda->has_others && !agenda->is_at_others) * PROOF_OF_THE_OTHERS;
}
