#include "engine/search/solve.h"

#include <string.h>

#include "engine/board/referee.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/table.h"
#include "engine/search/vct.h"

/* Open questions take turns, with more nodes each round, so that a hard one starves no other. */
enum {
    FIRST_ROUND_NODES = 2000,
    GROWTH = 3,
    OWN_SHARE = 4,
    SHORTENING_NODES = 600,
    LINE_NODES = 10000
};

typedef struct {
    const SolveTask *task;
    SolveResult *result;
    double cpu_started;
    bool open_own, open_threat, cut_by_plies;
    Meter meter;
    Vcf vcf;
    Vct vct;
    Board board;
} Solver;

static void keep_fours(Solver *solver, int plies, Solution *solution) {
    vcf_complete_line(&solver->vcf, plies);
    solution->plies = solution->length = plies;
    memcpy(solution->line, solver->vcf.line, (size_t)plies * sizeof(Point));
}

/* The first win found may wander through fours that it does not need. */
static void shorten(Solver *solver, Solution *solution) {
    uint64_t limit = meter_narrow(&solver->meter, SHORTENING_NODES);
    for (int plies = solution->plies; plies > 3;) {
        solver->vcf.most_plies = plies - 2;
        if ((plies = vcf_find(&solver->vcf, VCF_COMPLETE))) keep_fours(solver, plies, solution);
    }
    meter_widen(&solver->meter, limit);
}

/* Reading a proof back may have to redo parts that the table lost, even after a limit. */
static bool keep_threes(Solver *solver, int plies, Solution *solution) {
    Meter spare = meter_start(NULL, INFINITY, LINE_NODES);
    solver->vcf.meter = &spare;
    solution->length = vct_line(&solver->vct, solution->line);
    solver->vcf.meter = &solver->meter;
    solution->plies = max_int(plies, solution->length);
    return !spare.stop;
}

/* `solution` may be NULL. A win that is longer than the task allows is left unknown. */
static Solved attempt(Solver *solver, uint64_t nodes, Solution *solution, bool *open) {
    Vcf *vcf = &solver->vcf;
    bool threes = solver->task->mode == SOLVE_FOURS_AND_THREES;
    uint64_t limit = meter_narrow(&solver->meter, nodes);
    vcf->most_plies = 0;
    int plies = vcf_find(vcf, VCF_CHAINED);
    if (!plies && !threes) plies = vcf_find(vcf, VCF_COMPLETE);
    bool by_fours = plies != 0;
    if (!plies && threes) plies = vct_find(&solver->vct);
    *open = !plies && solver->meter.stop;
    meter_widen(&solver->meter, limit);
    if (!plies) return *open ? SOLVED_UNKNOWN : SOLVED_NONE;
    if (!solution) return SOLVED_WIN;

    if (by_fours) {
        keep_fours(solver, plies, solution);
        shorten(solver, solution);
    } else if (!keep_threes(solver, plies, solution)) {
        *open = true;
        return SOLVED_UNKNOWN;
    }
    if (!solver->task->plies || solution->plies <= solver->task->plies) return SOLVED_WIN;
    solver->cut_by_plies = true;
    return SOLVED_UNKNOWN;
}

static void attempt_threat(Solver *solver, uint64_t nodes) {
    SolveResult *result = solver->result;
    board_make(&solver->board, PASS);
    result->threat.result = attempt(solver, nodes, &result->threat, &solver->open_threat);
    board_undo(&solver->board);
    if (result->threat.result == SOLVED_WIN)
        result->undecided = referee_legal_moves(&solver->board);
}

static void attempt_defences(Solver *solver, uint64_t nodes) {
    SolveResult *result = solver->result;
    PointSet candidates = result->undecided;
    SetCursor cursor = set_cursor(&candidates);
    for (Point move; !solver->meter.stop && (move = set_next(&cursor));) {
        bool open = false, ends = referee_play(&solver->board, move).status != STATUS_ONGOING;
        Solved after = ends ? SOLVED_NONE : attempt(solver, nodes, NULL, &open);
        board_undo(&solver->board);
        if (!open) set_remove(&result->undecided, move);
        if (after == SOLVED_NONE) set_add(&result->defences, move);
    }
}

static void solve_in_rounds(Solver *solver) {
    SolveResult *result = solver->result;
    const SolveTask *task = solver->task;
    solver->open_own = solver->open_threat = true;
    for (uint64_t nodes = FIRST_ROUND_NODES;; nodes *= GROWTH) {
        if (solver->open_own)
            result->own.result =
                attempt(solver, OWN_SHARE * nodes, &result->own, &solver->open_own);
        if (solver->open_threat) attempt_threat(solver, nodes);
        /* There may be hundreds of defences to try, so they yield to the main question. */
        attempt_defences(solver, solver->open_own ? nodes / 64 : nodes);
        result->nodes = solver->meter.nodes;
        result->cpu_ms = thread_cpu_ms() - solver->cpu_started;
        bool open = solver->open_own || solver->open_threat || !set_is_empty(&result->undecided);
        result->stopped_by = open                   ? solver->meter.stop
                             : solver->cut_by_plies ? STOP_DEPTH
                                                    : STOP_NONE;
        if (task->on_progress) task->on_progress(task->progress_context, result);
        if (!open || solver->meter.stop) return;
    }
}

static uint64_t mask_for(size_t bytes, size_t entry_bytes) {
    uint64_t count = 1;
    while (2 * count * entry_bytes <= bytes) count *= 2;
    return count - 1;
}

bool solve_run(const SolveTask *task, SolveResult *result) {
    Table memory;
    Solver *solver = malloc(sizeof *solver);
    if (!solver || !table_create(&memory, task->memory_bytes)) {
        free(solver);
        return false;
    }
    *result = (SolveResult){0};
    memset(solver, 0, offsetof(Solver, board));
    solver->task = task;
    solver->result = result;
    solver->cpu_started = thread_cpu_ms();
    solver->meter = meter_start(task->host, task->deadline, task->nodes);
    /* A quarter of the memory remembers failed fours, and the rest holds the proof numbers. */
    size_t quarter = memory.bucket_count * sizeof(Bucket) / 4;
    void *failures = memory.buckets, *entries = (char *)failures + quarter;
    solver->vcf = (Vcf){&solver->board, &solver->meter, failures,
                        .failure_mask = mask_for(quarter, sizeof(uint64_t))};
    solver->vct = (Vct){&solver->vcf, entries, mask_for(3 * quarter, sizeof(VctEntry)), BLACK};
    board_setup(&solver->board, &task->position);
    solve_in_rounds(solver);
    table_destroy(&memory);
    free(solver);
    return true;
}
