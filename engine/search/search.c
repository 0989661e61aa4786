/* Iterative deepening at the root. */
#include "engine/search/search.h"

#include <string.h>

#include "engine/board/threats.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/searcher.h"

/* Nodes spent on judging a move that must be played anyway, or on shortening a proven win. */
enum { COURTESY_NODES = 4000 };

typedef struct {
    Point move;
    bool remote; /* far from every stone: searched only when all else loses */
} RootMove;

typedef struct {
    const SearchTask *task;
    RootMove moves[MAX_CELLS]; /* best first */
    int move_count;
    Score score;
    int depth;
    bool forced;
    Searcher searcher;
} Root;

static void add_moves(Root *root, PointSet *unlisted, PointSet points, bool remote) {
    MoveList list;
    int merit = 0;
    set_intersect(&points, unlisted);
    set_subtract(unlisted, &points);
    searcher_order(&root->searcher, &points, &list);
    for (Point move; (move = move_list_take(&list, &merit));)
        root->moves[root->move_count++] = (RootMove){move, remote};
}

static PointSet points_making(const Board *board, Colour colour, Threat threat) {
    PointSet points = {0};
    SetCursor cursor = set_cursor(&board->fours[colour]);
    for (Point point; (point = set_next(&cursor));)
        if (board_threat(board, point, colour) == threat) set_add(&points, point);
    return points;
}

/* The order makes the first move sound even if there is no time to search it. */
static void list_moves(Root *root) {
    const Board *board = &root->searcher.board;
    Colour us = board->to_play, them = opponent_of(us);
    PointSet unlisted = root->task->choices, stoppers, near = board->near;
    add_moves(root, &unlisted, points_making(board, us, THREAT_FIVE), false);
    if (threats_stoppers(board, them, THREAT_FIVE, &stoppers)) {
        add_moves(root, &unlisted, stoppers, false);
        root->forced = root->move_count <= 1;
        add_moves(root, &unlisted, points_making(board, them, THREAT_FIVE), false);
    }
    add_moves(root, &unlisted, points_making(board, us, THREAT_OPEN_FOUR), false);
    if (threats_stoppers(board, them, THREAT_OPEN_FOUR, &stoppers))
        add_moves(root, &unlisted, stoppers, false);
    if (board->empty_count == board->size * board->size) {
        set_add(&near, point_at(board->size / 2, board->size / 2));
        root->forced = set_has(&unlisted, set_first(&near));
    }
    add_moves(root, &unlisted, near, false);
    add_moves(root, &unlisted, unlisted, root->move_count > 0);
    root->forced |= root->move_count == 1;
}

static Score search_move(Searcher *searcher, Point move, Score alpha, Score beta, int depth) {
    Board *board = &searcher->board;
    if (board_threat(board, move, board->to_play) == THREAT_FIVE) return win_at(1);
    board_make(board, move);
    Score score = -searcher_search(searcher, -beta, -alpha, (depth - 1) * ONE_PLY);
    board_undo(board);
    return score;
}

static void promote(Root *root, int index) {
    RootMove best = {root->moves[index].move, false};
    memmove(&root->moves[1], &root->moves[0], (size_t)index * sizeof best);
    root->moves[0] = best;
}

/* A move that beats the first is kept even if the iteration is then cut short. */
static void search_iteration(Root *root, int depth) {
    Searcher *searcher = &root->searcher;
    Score best = -SCORE_INFINITE;
    for (int i = 0; i < root->move_count; i++) {
        if (root->moves[i].remote && best >= -SCORE_EVAL_LIMIT) continue;
        Point move = root->moves[i].move;
        if (i > 0 && search_move(searcher, move, best, best + 1, depth) <= best) continue;
        Score score = search_move(searcher, move, best, SCORE_INFINITE, depth);
        if (searcher->meter.stop) return;
        if (score <= best) continue;
        best = score;
        promote(root, i);
        /* A loss stands only once every move has been tried. */
        root->score = max_int(score, -SCORE_EVAL_LIMIT);
    }
    if (searcher->meter.stop) return;
    root->score = best;
    root->depth = depth;
}

static StopReason deepen(Root *root) {
    const Meter *meter = &root->searcher.meter;
    int last_depth = root->task->limits.depth ? root->task->limits.depth : MAX_DEPTH;
    uint64_t nodes_at_proof = 0;
    for (int depth = 1; depth <= last_depth; depth++) {
        Point proven_move = root->moves[0].move;
        Score proven_score = root->score;
        search_iteration(root, depth);
        if (score_is_proven(proven_score) &&
            (root->score < proven_score || !score_is_proven(root->score))) {
            root->moves[0].move = proven_move;
            root->score = proven_score;
            return STOP_PROVEN;
        }
        if (meter->stop) return meter->stop;
        if (score_is_proven(root->score)) {
            if (!nodes_at_proof) nodes_at_proof = meter->nodes;
            if (depth + 2 >= abs(score_mate(root->score)) ||
                meter->nodes > nodes_at_proof + COURTESY_NODES)
                return STOP_PROVEN;
        } else if (root->forced && meter->nodes > COURTESY_NODES) {
            return STOP_FORCED;
        }
    }
    return STOP_DEPTH;
}

bool search_run(const SearchTask *task, SearchResult *result) {
    double cpu_start = thread_cpu_ms();
    Root *root = malloc(sizeof *root);
    if (!root) return false;
    memset(root, 0, offsetof(Root, searcher));
    Searcher *searcher = &root->searcher;
    root->task = task;
    searcher_start(searcher, &task->position, task->table,
                   meter_start(task->host, task->limits.deadline, task->limits.nodes));
    list_moves(root);
    root->score = eval_position(&searcher->evaluator, &searcher->board);

    result->stopped_by = deepen(root);
    result->depth = root->depth;
    result->nodes = searcher->meter.nodes;
    result->best.score = root->score;
    result->best.length = searcher_line(searcher, root->moves[0].move, root->score, root->depth,
                                        result->best.moves, MAX_LINE_MOVES);
    result->cpu_ms = thread_cpu_ms() - cpu_start;
    free(root);
    return true;
}
