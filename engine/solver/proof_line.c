#include "engine/solver/proof_line.h"

#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/solver/options.h"
#include "engine/solver/proof_search.h"
#include "engine/tactics/move_picker.h"

enum {
    MOST_DEFENCES_WEIGHED = 24,
    NODES_FOR_A_DEFENCE = 400,
    NODES_FOR_A_LONGER_ONE = 40,
    NODES_FOR_ANY_LINE = 20000,
};

/* Even in a lost position a player blocks a four, or else a three. */
static void list_natural_defences(Prover *prover, int left, MovePicker *picker) {
    const Board *board = prover->vcf.board;
    Defences defences = defences_of(prover, left);
    picker_start(picker, prover->nnue, board, NULL, &defences.likely, false);
    if (!picker->count && !set_is_empty(&defences.others)) {
        set_intersect(&defences.others, &board->near);
        picker_start(picker, prover->nnue, board, NULL, &defences.others, false);
    }
    if (picker->count) return;
    picker->keys[0] = picker_key(threats_last_stand(board), 0);
    picker->count = 1;
    picker_rewind(picker);
}

static int plies_after(Prover *prover, Point defence, int left, uint64_t nodes) {
    Limiter *limiter = prover->vcf.limiter;
    uint64_t limit = limiter_narrow(limiter, nodes);
    Proof proof = prove_refutation(prover, defence, left - 1);
    limiter_widen(limiter, limit);
    return proof.result == SOLVED_WIN ? proof.plies : 0;
}

/* The longest whose refutation is at hand, and the most natural among equals. */
static Point stoutest_defence(Prover *prover, int left) {
    const Board *board = prover->vcf.board;
    MovePicker picker;
    list_natural_defences(prover, left, &picker);
    int policy = 0, longest = 0;
    Point most_natural = picker_next(&picker, &policy), best = most_natural;
    if (!picker.left || !board_is_empty(board, best)) return best;
    Point move = most_natural;
    for (int i = 0; move && i < MOST_DEFENCES_WEIGHED && longest < left - 1; i++) {
        int plies =
            plies_after(prover, move, left, longest ? NODES_FOR_A_LONGER_ONE : NODES_FOR_A_DEFENCE);
        if (plies > longest) best = move;
        longest = max_int(longest, plies);
        move = picker_next(&picker, &policy);
    }
    return best;
}

static int stoutest_line(Prover *prover, Point first, int plies, Point *line) {
    Board *board = prover->vcf.board;
    Colour attacker = prover->attacker;
    Status status = STATUS_ONGOING;
    int length = 0;
    for (Point move = first; move;) {
        line[length++] = move;
        plies--;
        if ((status = referee_play(board, move).status) != STATUS_ONGOING) break;
        if (board->to_play != attacker) {
            move = stoutest_defence(prover, plies);
            continue;
        }
        Proof proof = prove_win(prover, plies);
        move = proof.result == SOLVED_WIN ? proof.move : NO_POINT;
        plies = proof.plies;
    }
    for (int i = 0; i < length; i++) board_undo(board);
    return status == status_won_by(attacker) ? length : 0;
}

static int any_line(Prover *prover, Point move, int plies, Point *line);

static int any_attack(Prover *prover, int plies, Point *line) {
    Limiter *limiter = prover->vcf.limiter;
    uint64_t limit = limiter_narrow(limiter, NODES_FOR_A_DEFENCE);
    Proof proof = prove_win(prover, plies);
    limiter_widen(limiter, limit);
    return proof.result == SOLVED_WIN ? any_line(prover, proof.move, proof.plies, line) : 0;
}

static int any_defence(Prover *prover, int plies, Point *line) {
    MovePicker picker;
    list_natural_defences(prover, plies, &picker);
    int policy = 0, length = 0;
    for (Point move;
         !length && !prover->vcf.limiter->stop && (move = picker_next(&picker, &policy));)
        length = any_line(prover, move, plies, line);
    return length;
}

/* Follows the first defence whose refutation is at hand, and turns back where a part is lost. */
static int any_line(Prover *prover, Point move, int plies, Point *line) {
    Board *board = prover->vcf.board;
    line[0] = move;
    Status status = referee_play(board, move).status;
    int rest = status != STATUS_ONGOING             ? 0
               : board->to_play == prover->attacker ? any_attack(prover, plies - 1, line + 1)
                                                    : any_defence(prover, plies - 1, line + 1);
    board_undo(board);
    return rest || status == status_won_by(prover->attacker) ? rest + 1 : 0;
}

int proof_line(Prover *prover, Point first, int plies, Point line[MAX_PROOF_LINE]) {
    int length = stoutest_line(prover, first, plies, line);
    if (length) return length;
    Limiter *limiter = prover->vcf.limiter,
            spare = limiter_start(NULL, INFINITY, NODES_FOR_ANY_LINE);
    prover->vcf.limiter = &spare;
    length = any_line(prover, first, plies, line);
    prover->vcf.limiter = limiter;
    return length;
}
