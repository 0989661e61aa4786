/* Open questions take turns, with more nodes each round, so that a hard one starves no other. */
#include "engine/solver/solver.h"

#include "engine/board/referee.h"
#include "engine/clock/stopwatch.h"
#include "engine/solver/own_win.h"
#include "engine/tactics/defences.h"

enum {
    FIRST_ROUND_NODES = 8000,
    GROWTH = 3,
    MOST_NODES_BESIDE_A_SEARCH = 24000,
    THREAT_SHARE = 4,
    THREAT_SHARE_WITH_QUIET_MOVES = 32,
    SHORTENING_NODES = 1200,
    LEAST_DEFENCE_NODES = 20,
    FIRST_FAILURE_SLOTS = 1024,
};

struct Solver {
    const SolveTask *task;
    SolveResult *result;
    double cpu_started;
    uint64_t ration, next_report;
    uint64_t searched_nodes;
    uint64_t whole_failure_mask;
    bool is_searching, has_open_threat, threat_is_cut;
    Limiter limiter;
    TranspositionTable memory; /* only for its zeroed pages */
    TtView searched;
    Prover prover;
    OwnWin own;
    Nnue nnue;
    Board board;
};

/* The plies within which the threat must still win, for a move to be no defence. */
static int plies_for_the_threat(const Solver *solver) {
    return solver->task->mode == SOLVE_ANY ? solver->own.left : ANY_LENGTH;
}

/* Most moves are too far from a threatened win by fours to be worth trying one by one. */
static PointSet possible_defences(Solver *solver) {
    Board *board = &solver->board;
    PointSet legal = referee_legal_moves(board), moves = legal;
    if (board_has(board, board->to_play, THREAT_FIVE)) return legal;
    solver->prover.vcf.most_plies = 0;
    int plies = defences_or_blocks(&solver->prover.vcf, true, &moves);
    return plies && plies - 1 <= plies_for_the_threat(solver) ? moves : legal;
}

static void attempt_threat(Solver *solver, uint64_t nodes) {
    SolveResult *result = solver->result;
    Prover *prover = &solver->prover;
    int left = solver->own.left, ruled_out = 0;
    board_make(&solver->board, PASS);
    Proof proof = {.result = SOLVED_NONE};
    if (!solver->threat_is_cut) proof = attempt_win(prover, NO_POINT, left, nodes);
    if (proof.result == SOLVED_WIN) {
        attempt_shorter(prover, NO_POINT, left, SHORTENING_NODES, &proof, &ruled_out);
        solver->has_open_threat = !attempt_line(prover, proof, &result->threat);
    } else if (proof.result == SOLVED_NONE) {
        solver->threat_is_cut = left != ANY_LENGTH;
        if (solver->threat_is_cut && prover->mode != SOLVE_ANY)
            proof = attempt_win(prover, NO_POINT, left = ANY_LENGTH, nodes);
        solver->has_open_threat = proof.result == SOLVED_UNKNOWN;
        if (proof.result == SOLVED_NONE && left == ANY_LENGTH) result->threat.result = SOLVED_NONE;
    }
    board_undo(&solver->board);
    if (result->threat.result == SOLVED_WIN) result->undecided = possible_defences(solver);
}

static void attempt_defences(Solver *solver, uint64_t nodes) {
    SolveResult *result = solver->result;
    int left = plies_for_the_threat(solver);
    PointSet candidates = result->undecided;
    SetCursor cursor = set_cursor(&candidates);
    for (Point move; !solver->limiter.stop && (move = set_next(&cursor));) {
        bool ends = referee_play(&solver->board, move).status != STATUS_ONGOING;
        board_undo(&solver->board);
        Solved after =
            ends ? SOLVED_NONE : attempt_refutation(&solver->prover, move, left, nodes).result;
        if (after != SOLVED_UNKNOWN) set_remove(&result->undecided, move);
        if (after == SOLVED_NONE) set_add(&result->defences, move);
    }
}

static bool threat_is_open(const Solver *solver) {
    return solver->has_open_threat || !set_is_empty(&solver->result->undecided);
}

/* With quiet moves the threat is seldom settled, so it does not hold up a win. */
static bool leaves_threat_open(const Solver *solver) {
    return solver->task->mode == SOLVE_ANY && solver->result->own.result == SOLVED_WIN;
}

static bool is_done(const Solver *solver) {
    return own_win_is_done(&solver->own) && (!threat_is_open(solver) || leaves_threat_open(solver));
}

static StopReason reason_for_stopping(const Solver *solver) {
    const SolveResult *result = solver->result;
    if (solver->limiter.stop == STOP_CANCELLED) return STOP_CANCELLED;
    if (!solver->own.is_open && result->own.result == SOLVED_UNKNOWN) return STOP_DEPTH;
    if (!is_done(solver)) return solver->limiter.stop;
    if (threat_is_open(solver)) return STOP_PROVEN;
    return solver->threat_is_cut && result->threat.result == SOLVED_UNKNOWN ? STOP_DEPTH
                                                                            : STOP_NONE;
}

static void report(Solver *solver, bool is_last) {
    SolveResult *result = solver->result;
    const SolveTask *task = solver->task;
    result->nodes = solver->limiter.nodes + solver->searched_nodes;
    result->cpu_ms = thread_cpu_ms() - solver->cpu_started;
    result->stopped_by = reason_for_stopping(solver);
    if (!task->on_progress || (!is_last && result->nodes < solver->next_report)) return;
    task->on_progress(task->progress_context, result);
    solver->next_report = 2 * result->nodes;
}

static bool is_over(const Solver *solver) { return is_done(solver) || solver->limiter.stop; }

void solver_play_round(Solver *solver) {
    own_win_advance(&solver->own, solver->ration);
    bool yields = !own_win_is_done(&solver->own) || leaves_threat_open(solver);
    uint64_t nodes =
        solver->ration /
        (yields && solver->task->mode == SOLVE_ANY ? THREAT_SHARE_WITH_QUIET_MOVES : THREAT_SHARE);
    if (solver->has_open_threat) attempt_threat(solver, nodes);
    /* There may be hundreds of defences to try, so they yield to the main question. */
    attempt_defences(solver, yields ? LEAST_DEFENCE_NODES + nodes / 64 : nodes);
    if (!solver->is_searching || solver->ration < MOST_NODES_BESIDE_A_SEARCH)
        solver->ration *= GROWTH;
    solver->prover.vcf.failure_mask = solver->whole_failure_mask;
    if (!is_over(solver)) report(solver, false);
}

Solver *solver_begin(const SolveTask *task, SolveResult *result) {
    TranspositionTable memory;
    Solver *solver = aligned_alloc(_Alignof(Solver), sizeof *solver);
    if (!solver || !tt_create(&memory, task->memory_bytes)) {
        free(solver);
        return NULL;
    }
    memset(result, 0, offsetof(SolveResult, tree.nodes));
    memset(solver, 0, offsetof(Solver, own));
    solver->task = task;
    solver->result = result;
    solver->memory = memory;
    solver->cpu_started = thread_cpu_ms();
    solver->ration = FIRST_ROUND_NODES;
    solver->has_open_threat = !task->ignores_threat;
    solver->limiter = limiter_start(task->host, task->deadline, task->nodes);
    board_setup(&solver->board, &task->position);
    nnue_reset(&solver->nnue, &solver->board, task->network, task->kernels);
    solver->prover = prover_start(&solver->board, &solver->nnue, &solver->limiter, memory.buckets,
                                  memory.bucket_count * sizeof(Bucket));
    solver->prover.mode = task->mode;
    solver->whole_failure_mask = solver->prover.vcf.failure_mask;
    /* The first round settles most wins by fours, in less time than fresh pages would take. */
    if (task->mode == SOLVE_FOURS) solver->prover.vcf.failure_mask &= FIRST_FAILURE_SLOTS - 1;
    own_win_start(&solver->own, &solver->prover, task, result);
    return solver;
}

bool solver_needs_help(const Solver *solver) {
    return solver->own.is_open && solver->limiter.stop != STOP_CANCELLED;
}

void solver_consult(Solver *solver, TtView searched) {
    solver->searched = searched;
    solver->prover.searched = &solver->searched;
    solver->is_searching = true;
}

void solver_keep_up(Solver *solver, uint64_t searched_nodes) {
    solver->searched_nodes = searched_nodes;
    while (solver->limiter.nodes <= searched_nodes && solver->own.is_open && !solver->limiter.stop)
        solver_play_round(solver);
}

void solver_adopt(Solver *solver, SearchOutcome outcome) {
    solver->is_searching = false;
    solver->searched_nodes = outcome.nodes;
    if (outcome.stopped_by == STOP_CANCELLED && solver->own.is_open)
        solver->limiter.stop = STOP_CANCELLED;
    own_win_adopt(&solver->own, outcome.mate, outcome.line, outcome.length);
}

void solver_finish(Solver *solver) {
    while (!is_over(solver)) solver_play_round(solver);
    report(solver, true);
    tt_destroy(&solver->memory);
    free(solver);
}
