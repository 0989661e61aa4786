/* Each step below tries some kinds in their order, and returns true if it has named one. */
#include "engine/analysis/reason.h"

#include "engine/analysis/motif.h"
#include "engine/analysis/refutation.h"
#include "engine/board/renju.h"
#include "engine/board/threats.h"

enum {
    LEAST_NODES = 4000,
    MOST_NODES = 100000,
    SHARE_OF_SPARE_NODES = 4, /* the later reasons need some too */
    /* The review has searched the position, so a win by threes is rare below this score. */
    HOPEFUL_SCORE = SEARCHED_SCORE_PER_LOGIT,
};

typedef struct {
    Board *before, *after; /* the move */
    const Stage *stage;
    Judgement judgement;
    SearchLine best;
    BlameReason reason;
    SearchLine refutation;
} Inquiry;

static void add_point(BlameReason *reason, Point point) {
    for (int i = 0; i < reason->point_count; i++)
        if (reason->points[i] == point) return;
    if (point > PASS && reason->point_count < MAX_REASON_POINTS)
        reason->points[reason->point_count++] = point;
}

static void add_stones(BlameReason *reason, PointSet stones) {
    SetCursor cursor = set_cursor(&stones);
    for (Point stone; (stone = set_next(&cursor));) add_point(reason, stone);
}

static bool name(Inquiry *inquiry, BlameKind kind, Point point, PointSet stones) {
    inquiry->reason.kind = kind;
    add_point(&inquiry->reason, point);
    add_stones(&inquiry->reason, stones);
    return true;
}

static bool name_win(Inquiry *inquiry, BlameKind kind, const SearchLine *win) {
    inquiry->reason.kind = kind;
    for (int i = 0; i < win->length; i += 2) add_point(&inquiry->reason, win->moves[i]);
    return true;
}

static bool is_foul(Inquiry *inquiry) {
    Board *board = inquiry->before;
    Point move = inquiry->stage->move;
    if (move == PASS || board_allows(board, move, board->to_play)) return false;
    Motif motif = motif_of(board, move);
    Foul foul = inquiry->reason.foul = renju_foul(board, move);
    return name(inquiry, BLAME_FOUL, move,
                foul == FOUL_OVERLINE      ? motif.row
                : foul == FOUL_DOUBLE_FOUR ? motif.four_stones
                                           : motif.three_stones);
}

static bool misses_a_win(Inquiry *inquiry) {
    Board *board = inquiry->before;
    Point move = inquiry->stage->move, five = motif_find_five(board);
    if (five) return name(inquiry, BLAME_MISSED_FIVE, five, motif_of(board, five).row);
    Point four = motif_find_open_four(board);
    SearchLine win;
    if (four && !board_has(board, opponent_of(board->to_play), THREAT_FIVE) &&
        refutation_at_once(board, four, &win) &&
        (move == PASS || !refutation_at_once(board, move, &win)))
        return name(inquiry, BLAME_MISSED_OPEN_FOUR, four, motif_of(board, four).row);
    return inquiry->judgement == JUDGED_MISSED_WIN && score_mate(inquiry->best.score) > 0 &&
           name_win(inquiry, BLAME_MISSED_WIN, &inquiry->best);
}

/* What the side to move can make at once out of a four or an open three. */
typedef struct {
    Point five, open_four;
    PointSet stones; /* of the stronger */
} Menace;

static Menace menace_on(Board *board) {
    Menace menace = {motif_find_five(board), .open_four = motif_find_open_four(board)};
    if (menace.five || menace.open_four)
        menace.stones = motif_of(board, menace.five ? menace.five : menace.open_four).row;
    return menace;
}

static Menace menace_after(Board *board, Point move) {
    board_make(board, move);
    Menace menace = menace_on(board);
    board_undo(board);
    return menace;
}

static bool is_stopped(const Menace *faced, const Menace *left) {
    return faced->five ? !left->five : faced->open_four && !left->open_four;
}

static bool name_ignored(Inquiry *inquiry, BlameKind kind, Point reply, PointSet stones) {
    /* Only a draw on renju's last few points can stop it. */
    if (!refutation_at_once(inquiry->after, reply, &inquiry->refutation))
        inquiry->refutation = (SearchLine){SCORE_DRAW, 1, .moves = {reply}};
    return name(inquiry, kind, reply, stones);
}

static bool mishandles_a_threat(Inquiry *inquiry) {
    Menace faced = menace_after(inquiry->before, PASS), left = menace_on(inquiry->after);
    if (left.five) return name_ignored(inquiry, BLAME_IGNORED_FOUR, left.five, left.stones);
    bool made_a_four = board_has(inquiry->after, inquiry->before->to_play, THREAT_FIVE);
    if (faced.open_four && left.open_four && !made_a_four)
        return name_ignored(inquiry, BLAME_IGNORED_THREE, left.open_four, left.stones);

    Point better = inquiry->best.moves[0];
    if (!is_stopped(&faced, &left) || better <= PASS || better == inquiry->stage->move)
        return false;
    Menace left_by_better = menace_after(inquiry->before, better);
    if (!is_stopped(&faced, &left_by_better)) return false;
    inquiry->reason.is_about_a_four = faced.five != NO_POINT;
    return name(inquiry, BLAME_WRONG_DEFENCE, better, faced.stones);
}

/* The legal points where the side to move makes at least this threat. */
static PointSet strong_moves(const Board *board, Threat least) {
    PointSet moves = {0};
    SetCursor cursor = set_cursor(&board->threats.hot);
    for (Point move; (move = set_next(&cursor));)
        if (board_threat(board, move, board->to_play) >= least &&
            board_allows(board, move, board->to_play))
            set_add(&moves, move);
    return moves;
}

static bool allows_double_four(Inquiry *inquiry) {
    PointSet moves = strong_moves(inquiry->after, THREAT_OPEN_FOUR);
    SetCursor cursor = set_cursor(&moves);
    for (Point move; (move = set_next(&cursor));) {
        Motif motif = motif_of(inquiry->after, move);
        if (motif.fours > 1 && refutation_at_once(inquiry->after, move, &inquiry->refutation))
            return name(inquiry, BLAME_ALLOWED_DOUBLE_FOUR, move, motif.four_stones);
    }
    return false;
}

/* A four-three or a double three. The defender's fours can beat either, so it takes a proof. */
static bool allows_fork(Inquiry *inquiry, Refuter *refuter, BlameKind kind) {
    Board *board = inquiry->after;
    PointSet moves = strong_moves(board, THREAT_DOUBLE_THREE);
    SearchLine quickest = {0}, win;
    SetCursor cursor = set_cursor(&moves);
    for (Point move; quickest.score < win_at(5) && (move = set_next(&cursor));) {
        Motif motif = motif_of(board, move);
        bool fits = kind == BLAME_ALLOWED_FOUR_THREE ? motif.fours && motif.threes
                                                     : !motif.fours && motif.threes > 1;
        if (fits && refuter_prove(refuter, (WinWanted){SOLVE_FOURS_AND_THREES, move, 4}, &win) &&
            win.score > quickest.score)
            quickest = win;
    }
    if (!quickest.length) return false;
    inquiry->refutation = quickest;
    Motif motif = motif_of(board, quickest.moves[0]);
    set_unite(&motif.four_stones, &motif.three_stones);
    return name(inquiry, kind, quickest.moves[0], motif.four_stones);
}

static bool allows_foul_trap(Inquiry *inquiry) {
    Board *board = inquiry->after;
    if (!board_restricts(board, opponent_of(board->to_play))) return false;
    PointSet moves = strong_moves(board, THREAT_FOUR);
    SetCursor cursor = set_cursor(&moves);
    for (Point move; (move = set_next(&cursor));) {
        if (board_threat(board, move, WHITE) >= THREAT_OPEN_FOUR ||
            !refutation_at_once(board, move, &inquiry->refutation))
            continue;
        Point forbidden = inquiry->refutation.moves[2];
        board_make(board, move);
        inquiry->reason.foul = renju_foul(board, forbidden);
        board_undo(board);
        add_point(&inquiry->reason, move);
        return name(inquiry, BLAME_ALLOWED_FOUL_TRAP, forbidden, motif_of(board, move).four_stones);
    }
    return false;
}

static bool allows_longer_win(Inquiry *inquiry, Refuter *refuter) {
    SearchLine *line = &inquiry->refutation;
    if (refuter_prove(refuter, (WinWanted){SOLVE_FOURS, NO_POINT, 3}, line))
        return name_win(inquiry, BLAME_ALLOWED_WIN_BY_FOURS, line);
    return line->score >= HOPEFUL_SCORE &&
           refuter_prove(refuter, (WinWanted){SOLVE_FOURS_AND_THREES, NO_POINT, 1}, line) &&
           name_win(inquiry, BLAME_ALLOWED_WIN_BY_THREES, line);
}

static bool wastes_a_threat(Inquiry *inquiry) {
    Point move = inquiry->stage->move;
    if (move == PASS) return false;
    Motif motif = motif_of(inquiry->before, move);
    if (!motif.fours && !motif.threes) return false;
    inquiry->reason.is_about_a_four = motif.fours > 0;
    return name(inquiry, BLAME_WASTED_THREAT, move,
                motif.fours ? motif.four_stones : motif.three_stones);
}

static bool allows_forced_win(Inquiry *inquiry) {
    return score_mate(inquiry->refutation.score) > 0 &&
           name_win(inquiry, BLAME_ALLOWED_FORCED_WIN, &inquiry->refutation);
}

static void name_positional(Inquiry *inquiry) {
    inquiry->reason.kind = BLAME_POSITIONAL;
    add_point(&inquiry->reason, inquiry->best.moves[0]);
    add_point(&inquiry->reason, inquiry->refutation.moves[0]);
}

/* The review's own line after the move, unless that starts with the game's pass or foul. */
static SearchLine expected_line(Board *board, const Stage *next) {
    SearchLine line = refutation_from(board, &next->best);
    if (!line.length) line = refutation_from(board, &next->other);
    return line;
}

/* False when memory is short. */
static bool inquire(Inquiry *inquiry, const Engine *engine, Limiter *limiter) {
    if (is_foul(inquiry)) return true;
    inquiry->refutation = expected_line(inquiry->after, inquiry->stage + 1);
    if (misses_a_win(inquiry) || mishandles_a_threat(inquiry) || allows_double_four(inquiry))
        return true;
    Refuter *refuter = refuter_create(engine, inquiry->after, limiter);
    if (!refuter) return false;
    bool is_named = allows_fork(inquiry, refuter, BLAME_ALLOWED_FOUR_THREE) ||
                    allows_fork(inquiry, refuter, BLAME_ALLOWED_DOUBLE_THREE) ||
                    allows_foul_trap(inquiry) || allows_longer_win(inquiry, refuter) ||
                    wastes_a_threat(inquiry) || allows_forced_win(inquiry);
    free(refuter);
    if (!is_named) name_positional(inquiry);
    return true;
}

Limiter reason_limiter(const Host *host, double deadline, double nodes_a_move, double spare_nodes) {
    double wanted = fmin(fmax(nodes_a_move, LEAST_NODES), MOST_NODES);
    double nodes = fmin(wanted, spare_nodes / SHARE_OF_SPARE_NODES);
    Limiter limiter = limiter_start(host, deadline, (uint64_t)fmax(nodes, 1));
    if (nodes < 1) limiter.stop = STOP_NODES;
    return limiter;
}

bool reason_find(const Engine *engine, const Stage *stage, Symmetry turn, Limiter *limiter,
                 Verdict *verdict) {
    Board *boards = malloc(2 * sizeof *boards);
    if (!boards) return false;
    Inquiry inquiry = {&boards[0], &boards[1], stage, verdict->judgement, .best = verdict->best};
    board_setup(inquiry.before, &stage[0].position);
    board_setup(inquiry.after, &stage[1].position);
    turn_points(turn, inquiry.best.moves, inquiry.best.length);
    bool had_memory = inquire(&inquiry, engine, limiter);
    free(boards);
    turn_points(turn_back(turn), inquiry.reason.points, inquiry.reason.point_count);
    turn_points(turn_back(turn), inquiry.refutation.moves, inquiry.refutation.length);
    verdict->reason = inquiry.reason;
    verdict->refutation = inquiry.refutation;
    return had_memory;
}
