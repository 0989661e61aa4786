#include "engine/search/refute.h"

#include "engine/board/symmetry.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/principal_variation.h"
#include "engine/search/quiet_proof.h"
#include "engine/tactics/defences.h"

/* In hundredths of the limit: what a move gets. Where even a pass is not refuted, few are. */
enum { SHARE_AFTER_A_PASS = 150, SHARE_UNDER_A_THREAT = 75, SHARE_OTHERWISE = 3 };

/* Of that, for finding a win. So a move that survives costs little, and a proof is seldom cut off.
 */
enum { SEARCH_PARTS = 4 };

#define MOST_NODES (UINT64_MAX / 4) /* so that no share overflows */

/* Of the solver's memory. The rest keeps the refutation of the pass safe from being pushed out. */
enum { SCRATCH_PARTS = 8 };

typedef struct {
    const SearchTask *task;
    bool pass_loses;
    PointSet refuted;
    SearchLine line;
    ProofTable scratch;
    QuietProver quiet;
    Prover prover;
    Searcher searcher;
} Refuter;

/* The first to be refuted gives the line. If that cannot be read, it counts as a survivor. */
static void note_refuted(Refuter *refuter, Point move, int plies) {
    SearchLine *line = &refuter->line;
    if (!plies) return;
    if (!line->length) {
        LineReader reader;
        line_reader_open(&reader, &refuter->searcher, &refuter->prover);
        line_read(&reader, move, loss_at(plies), 0, line);
        line_reader_close(&reader);
        if (!score_is_proven(line->score)) {
            *line = (SearchLine){0};
            return;
        }
    }
    line->score = max_int(line->score, loss_at(plies));
    set_add(&refuter->refuted, move);
}

static int refute(Refuter *refuter, Point move, uint64_t nodes) {
    Searcher *searcher = &refuter->searcher;
    if (move != PASS &&
        board_threat(&searcher->board, move, searcher->board.to_play) == THREAT_FIVE)
        return 0;
    ProofTable *scratch = &refuter->scratch;
    refuter->prover.table = move == PASS ? refuter->quiet.model : *scratch;
    if (move != PASS)
        memset(scratch->entries, 0, scratch->bucket_count * PROOF_WAYS * sizeof(ProofEntry));
    refuter->quiet.search_nodes = move == PASS ? nodes : nodes / SEARCH_PARTS;
    uint64_t limit = limiter_narrow(&searcher->limiter, nodes);
    int plies = quiet_proof_refute(&refuter->quiet, move, refuter->pass_loses);
    limiter_widen(&searcher->limiter, limit);
    return plies;
}

/* Narrows `moves` to those that meet a threat. Gives the plies in which the others lose, or 0. */
static int narrow_to_defences(Searcher *searcher, PointSet *moves) {
    const Board *board = &searcher->board;
    if (board_has(board, board->to_play, THREAT_FIVE)) return 0;
    return defences_or_blocks(&searcher->vcf, true, moves);
}

/* The most natural come first, so that the line is one that a player might choose. */
static void refute_each(Refuter *refuter, const PointSet *points) {
    Searcher *searcher = &refuter->searcher;
    uint64_t nodes =
        refuter->task->limits.nodes < MOST_NODES ? refuter->task->limits.nodes : MOST_NODES;
    PointSet defences = *points, blunders = *points;
    int plies = narrow_to_defences(searcher, &defences);
    set_subtract(&blunders, &defences);
    refuter->pass_loses = !plies && refute(refuter, PASS, nodes);
    uint64_t share = refuter->pass_loses ? SHARE_AFTER_A_PASS
                     : plies             ? SHARE_UNDER_A_THREAT
                                         : SHARE_OTHERWISE;
    Point moves[MAX_CELLS];
    int count = picker_list(&searcher->nnue, &searcher->board, &defences, moves);
    for (int i = 0; i < count && !searcher->limiter.stop; i++)
        note_refuted(refuter, moves[i], refute(refuter, moves[i], (nodes / 100 + 1) * share));
    count = picker_list(&searcher->nnue, &searcher->board, &blunders, moves);
    for (int i = 0; i < count; i++) note_refuted(refuter, moves[i], plies);
}

static PointSet survivors_of(const Refuter *refuter, const PointSet *distinct) {
    const SearchTask *task = refuter->task;
    unsigned symmetries = symmetries_of(&task->position);
    PointSet survivors = {0};
    SetCursor cursor = set_cursor(distinct);
    for (Point move; (move = set_next(&cursor));) {
        PointSet images = symmetric_points(symmetries, task->position.size, move);
        if (!set_has(&refuter->refuted, move)) set_unite(&survivors, &images);
    }
    set_intersect(&survivors, &task->choices);
    return survivors;
}

bool refute_run(const SearchTask *task, size_t proof_bytes, Refutations *result) {
    double cpu_started = thread_cpu_ms();
    Refuter *refuter = aligned_alloc(_Alignof(Refuter), sizeof *refuter);
    TranspositionTable memory; /* only for its zeroed pages */
    if (!refuter || !tt_create(&memory, proof_bytes)) {
        free(refuter);
        return false;
    }
    memset(refuter, 0, offsetof(Refuter, searcher));
    refuter->task = task;
    Searcher *searcher = &refuter->searcher;
    searcher_start(searcher, task, limiter_start(task->host, task->limits.deadline, 0));
    refuter->prover = prover_start(&searcher->board, &searcher->nnue, &searcher->limiter,
                                   memory.buckets, memory.bucket_count * sizeof(Bucket));
    refuter->quiet.searcher = searcher;
    refuter->quiet.prover = &refuter->prover;
    ProofTable whole = refuter->prover.table;
    size_t scratch_buckets = whole.bucket_count / SCRATCH_PARTS;
    refuter->scratch = (ProofTable){whole.entries, scratch_buckets};
    refuter->quiet.model = (ProofTable){whole.entries + scratch_buckets * PROOF_WAYS,
                                        whole.bucket_count - scratch_buckets};
    PointSet distinct = distinct_points(&task->position, &task->choices);
    refute_each(refuter, &distinct);
    *result = (Refutations){.nodes = searcher->limiter.nodes, .stopped_by = searcher->limiter.stop};
    result->line = refuter->line;
    result->survivors = survivors_of(refuter, &distinct);
    result->cpu_ms = thread_cpu_ms() - cpu_started;
    tt_view_flush(&searcher->table);
    tt_destroy(&memory);
    free(refuter);
    return true;
}
