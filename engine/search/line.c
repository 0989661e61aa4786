/* Rebuilds the expected line from the hash table, so that the search itself need not carry it. */
#include "engine/board/referee.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"
#include "engine/search/searcher.h"

static Point expected_move(Searcher *searcher, Vcf *vcf, bool decisive) {
    const Board *board = &searcher->board;
    Colour us = board->to_play, them = opponent_of(us);
    if (board_has(board, us, THREAT_FIVE)) return threats_find(board, us, THREAT_FIVE);
    PointSet stoppers;
    if (threats_stoppers(board, them, THREAT_FIVE, &stoppers)) {
        Point block = order_best(board, &stoppers);
        return block ? block : threats_last_stand(board);
    }
    Point move = threats_find(board, us, THREAT_OPEN_FOUR);
    if (move) return move;
    move = searcher_recall(searcher).move;
    if (board_is_empty(board, move) && board_allows(board, move, us)) return move;
    if (!decisive) return NO_POINT;
    if (vcf_find(vcf, VCF_QUICK)) return vcf->line[0];
    if (!threats_stoppers(board, them, THREAT_OPEN_FOUR, &stoppers)) return NO_POINT;
    move = order_best(board, &stoppers);
    return move ? move : threats_last_stand(board);
}

int searcher_line(Searcher *searcher, Point move, Score score, int depth, Point *line,
                  int capacity) {
    Board *board = &searcher->board;
    bool decisive = score_is_decisive(score);
    int most = score_is_proven(score) ? abs(score_mate(score)) : decisive ? capacity : depth + 1;
    /* This work is no part of the search: it may follow a stop, and must leave no trace. */
    Meter spare = meter_start(NULL, INFINITY, 0);
    uint64_t failure = 0;
    Vcf vcf = {.board = board, .meter = &spare, .failures = &failure};
    int length = 0;
    while (move && length < min_int(most, capacity)) {
        line[length++] = move;
        if (referee_play(board, move).status != STATUS_ONGOING) break;
        move = expected_move(searcher, &vcf, decisive);
    }
    for (int i = 0; i < length; i++) board_undo(board);
    return length;
}
