/* Rebuilds the expected line from the hash table, so that the search itself need not carry it. */
#include "engine/search/principal_variation.h"

#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/clock/stopwatch.h"
#include "engine/solver/proof_line.h"

enum { PROOF_BYTES = 1 << 18, PROOF_NODES = 60000, GRACE_MS = 2 };

void line_reader_open(LineReader *reader, Searcher *searcher, const Prover *proofs) {
    *reader = (LineReader){
        .searcher = searcher,
        .limiter.deadline = fmax(searcher->limiter.deadline, now_ms() + GRACE_MS),
        .searched = searcher->table,
    };
    if (proofs) reader->prover = *proofs;
}

void line_reader_close(LineReader *reader) { free(reader->memory); }

static Point expected_move(Searcher *searcher, Vcf *vcf, bool decisive) {
    const Board *board = &searcher->board;
    Colour us = board->to_play, them = opponent_of(us);
    if (board_has(board, us, THREAT_FIVE)) return threats_find(board, us, THREAT_FIVE);
    PointSet stoppers;
    if (threats_stoppers(board, them, THREAT_FIVE, &stoppers)) {
        Point block = picker_best(&searcher->nnue, board, &stoppers);
        return block ? block : threats_last_stand(board);
    }
    Point move = threats_find(board, us, THREAT_OPEN_FOUR);
    if (move) return move;
    move = searcher_tt_probe(searcher).move;
    if (board_is_empty(board, move) && board_allows(board, move, us)) return move;
    if (!decisive) return NO_POINT;
    if (vcf_find(vcf, VCF_QUICK)) return vcf->line[0];
    if (!threats_stoppers(board, them, THREAT_OPEN_FOUR, &stoppers)) return NO_POINT;
    move = picker_best(&searcher->nnue, board, &stoppers);
    return move ? move : threats_last_stand(board);
}

static void read_expected(Searcher *searcher, Point move, int depth, SearchLine *line) {
    Board *board = &searcher->board;
    bool decisive = score_is_decisive(line->score);
    int most = decisive ? MAX_LINE_MOVES : min_int(depth + 1, MAX_LINE_MOVES);
    Limiter spare = limiter_start(NULL, INFINITY, 0);
    uint64_t failure = 0;
    Vcf vcf = {.board = board, .limiter = &spare, .failures = &failure};
    while (move && line->length < most) {
        line->moves[line->length++] = move;
        if (referee_play(board, move).status != STATUS_ONGOING) break;
        move = expected_move(searcher, &vcf, decisive);
    }
    for (int i = 0; i < line->length; i++) board_undo(board);
}

static bool read_proof(LineReader *reader, Point move, SearchLine *line) {
    Board *board = &reader->searcher->board;
    Prover *prover = &reader->prover;
    if (!prover->nnue) {
        if (!(reader->memory = calloc(1, PROOF_BYTES))) return false;
        *prover = prover_start(board, &reader->searcher->nnue, NULL, reader->memory, PROOF_BYTES);
    }
    reader->limiter = limiter_start(NULL, reader->limiter.deadline, PROOF_NODES);
    prover->vcf.limiter = &reader->limiter;
    prover->searched = &reader->searched;
    prover->attacker = line->score > 0 ? board->to_play : opponent_of(board->to_play);
    Point moves[MAX_PROOF_LINE];
    int length = proof_line(prover, move, abs(score_mate(line->score)), moves);
    if (!length || length > MAX_LINE_MOVES) return false;
    memcpy(line->moves, moves, (size_t)length * sizeof *moves);
    line->length = length;
    return true;
}

void line_read(LineReader *reader, Point move, Score score, int depth, SearchLine *line) {
    *line = (SearchLine){.score = score};
    if (score_is_proven(score) && read_proof(reader, move, line)) return;
    line->score = score_doubted(score);
    read_expected(reader->searcher, move, depth, line);
}

void sort_result_lines(SearchResult *result, int first) {
    SearchLine *lines = result->lines;
    for (int i = first + 1; i < result->line_count; i++) {
        SearchLine line = lines[i];
        int place = i;
        for (; place > first && lines[place - 1].score < line.score; place--)
            lines[place] = lines[place - 1];
        lines[place] = line;
    }
}
