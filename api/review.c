#include "api/review.h"

#include "engine/board/referee.h"
#include "engine/board/threats.h"
#include "engine/clock/stopwatch.h"

#define INACCURACY_LOSS 0.07
#define MISTAKE_LOSS 0.15
#define BLUNDER_LOSS 0.27
#define CLEARLY_WINNING 0.9
enum { OPENING_NODES = 5000 };

typedef struct {
    const Request *request;
    Call *call;
    Problem *problem;
    Table table;
    Position position; /* before the move being judged */
    Board board;
    Score next_score; /* of the position after it, for the side then to play */
} Review;

static SearchLine search_among(Review *review, const Position *position, PointSet choices,
                               int64_t nodes) {
    Call *call = review->call;
    const Limits *limits = &review->request->limits;
    SearchTask task = {
        .position = *position,
        .choices = choices,
        .limits = {now_ms() + call_budget(call, limits) / SEARCHES_PER_REVIEWED_MOVE,
                   (uint64_t)nodes, limits->depth, false},
        .table = &review->table,
        .host = &call->host,
        .judges_forced_move = true,
    };
    SearchResult result;
    if (!search_run(&task, &result)) {
        problem_out_of_memory(review->problem);
        return (SearchLine){0};
    }
    if (result.stopped_by == STOP_CANCELLED) problem_stopping(review->problem);
    call->nodes += result.nodes;
    return result.lines[0];
}

static SearchLine search_only(Review *review, Point move, int64_t nodes) {
    PointSet only = {0};
    set_add(&only, move);
    return search_among(review, &review->position, only, nodes);
}

/* A score of the position after a move, as the mover sees it before. */
static Score seen_before(Score after) {
    return !score_is_decisive(after) ? -after : after > 0 ? 1 - after : -1 - after;
}

static SearchLine search_played(Review *review, Point move, int64_t nodes) {
    Position after = review->position;
    Status status = referee_play(&review->board, move).status;
    PointSet replies = referee_legal_moves(&review->board);
    board_undo(&review->board);
    SearchLine line = {SCORE_DRAW, 1, {move}};
    if (status != STATUS_ONGOING) {
        if (status != STATUS_DRAW)
            line.score = status == status_won_by(after.to_play) ? win_at(1) : loss_at(1);
    } else if (move == PASS) {
        position_play(&after, PASS);
        line.score = seen_before(search_among(review, &after, replies, nodes).score);
    } else {
        line = search_only(review, move, nodes);
    }
    /* The next move's review may have seen further. */
    if (score_is_decisive(review->next_score) && !score_is_proven(line.score))
        line.score = seen_before(review->next_score);
    return line;
}

static bool is_forced(const Board *board, const PointSet *legal, Point move) {
    PointSet others = *legal, blocks;
    if (!set_has(legal, move) || board_has(board, board->to_play, THREAT_FIVE)) return false;
    if (threats_stoppers(board, opponent_of(board->to_play), THREAT_FIVE, &blocks)) {
        if (!set_has(&blocks, move)) return false;
        set_intersect(&others, &blocks);
    }
    set_remove(&others, move);
    return set_is_empty(&others);
}

static Judgement judge(const Verdict *verdict, Point move) {
    Score best = verdict->best.score, played = verdict->played;
    if (best < -SCORE_EVAL_LIMIT) return JUDGED_ALREADY_LOST;
    if (move == verdict->best.moves[0]) return JUDGED_BEST;
    if (best >= SCORE_PROVEN && played <= SCORE_EVAL_LIMIT) return JUDGED_MISSED_WIN;
    bool loses = played < -SCORE_EVAL_LIMIT;
    if (loses && verdict->loss < INACCURACY_LOSS) return JUDGED_ALREADY_LOST;
    if (verdict->loss >= (loses ? 1 - CLEARLY_WINNING : BLUNDER_LOSS)) return JUDGED_BLUNDER;
    if (verdict->loss >= MISTAKE_LOSS || loses) return JUDGED_MISTAKE;
    return verdict->loss >= INACCURACY_LOSS ? JUDGED_INACCURACY : JUDGED_GOOD;
}

static void compare(Review *review, PointSet legal, Point move, Verdict *verdict) {
    int64_t nodes = review->request->limits.nodes;
    SearchLine *best = &verdict->best;
    *best = search_among(review, &review->position, legal, nodes);
    verdict->played = best->score;
    if (review->problem->kind) return;
    if (best->moves[0] == move) {
        if (!score_is_proven(review->next_score) || score_is_proven(best->score)) return;
        /* The next move's review saw further. If this move loses, another may be the best. */
        best->score = verdict->played = seen_before(review->next_score);
        set_remove(&legal, move);
        if (verdict->played > 0 || set_is_empty(&legal)) return;
        SearchLine other = search_among(review, &review->position, legal, nodes);
        if (other.score > best->score) *best = other;
        return;
    }

    /* Each of the two is searched alone, with the same limits. */
    SearchLine played = search_played(review, move, nodes);
    verdict->played = played.score;
    if (!score_is_proven(best->score)) {
        SearchLine alone = search_only(review, best->moves[0], nodes);
        /* That one move loses does not show that all do. */
        if (alone.score >= -SCORE_EVAL_LIMIT) *best = alone;
        else if (best->score >= -SCORE_EVAL_LIMIT)
            best->score = max_int(played.score, -SCORE_EVAL_LIMIT);
    }
    if (played.score > best->score && set_has(&legal, move)) *best = played;
}

static void review_move(Review *review, int index, Verdict *verdict) {
    Point move = review->request->game.moves[index];
    *verdict = (Verdict){.player = review->position.to_play, .judgement = JUDGED_OPENING};
    if (index + 1 < review->request->from_ply) {
        int64_t nodes = review->request->limits.nodes;
        verdict->played =
            search_played(review, move, nodes < OPENING_NODES ? nodes : OPENING_NODES).score;
        review->next_score = SCORE_DRAW;
        return;
    }
    PointSet legal = referee_legal_moves(&review->board);
    compare(review, legal, move, verdict);
    Score best = review->next_score = verdict->best.score;
    verdict->loss = fmax(score_win_rate(best) - score_win_rate(verdict->played), 0);
    verdict->judgement =
        is_forced(&review->board, &legal, move) ? JUDGED_FORCED : judge(verdict, move);
    if (verdict->judgement >= JUDGED_FORCED) verdict->loss = 0;
    if (score_is_decisive(best))
        table_store(&review->table, review->board.hash, 0,
                    (TableEntry){verdict->best.moves[0], best, INT16_MAX,
                                 best > 0 ? BOUND_LOWER : BOUND_UPPER});
}

/* Every move loses once the one before it is proven to win. */
static void inherit_loss(Verdict *verdict, Score win_before) {
    verdict->best.score = -win_before - 1;
    if (verdict->played > -SCORE_PROVEN) verdict->played = verdict->best.score;
    if (verdict->judgement != JUDGED_FORCED) verdict->judgement = JUDGED_ALREADY_LOST;
    verdict->loss = 0;
}

static bool cap_allows_another_look(const Review *review) {
    double look = SEARCHES_PER_REVIEWED_MOVE * (double)review->request->limits.nodes;
    return (double)review->call->nodes + look <= review->call->settings->max_review_nodes;
}

/* A proof found for one move may have escaped the review of the next. The table holds it now, so a
 * second look finds the winning move. */
static void carry_proofs_forward(Review *review, Verdict *verdicts) {
    const Game *game = &review->request->game;
    for (int index = 0; index < game->move_count && !review->problem->kind; index++) {
        Verdict *verdict = &verdicts[index];
        Score before = index ? verdict[-1].played : SCORE_DRAW;
        bool escaped = verdict->judgement != JUDGED_OPENING && score_is_proven(before) &&
                       !score_is_proven(verdict->best.score);
        if (escaped && before > 0) {
            inherit_loss(verdict, before);
        } else if (escaped && cap_allows_another_look(review)) {
            board_setup(&review->board, &review->position);
            review->next_score = index + 1 < game->move_count ? verdict[1].best.score : SCORE_DRAW;
            review_move(review, index, verdict);
        }
        position_play(&review->position, game->moves[index]);
    }
}

/* The game is walked backwards with one table, so that what is proven late is known earlier. */
bool review_game(const Request *request, Call *call, Verdict *verdicts,
                 void (*on_verdict)(void *context, int index), void *context, Problem *problem) {
    const Game *game = &request->game;
    Review review = {
        .request = request, .call = call, .problem = problem, .position = game->position};
    call_begin(call, INFINITY);
    if (!table_create(&review.table, call_table_bytes(call, 4 * (double)request->limits.nodes, 0)))
        return problem_out_of_memory(problem);
    for (int index = game->move_count - 1; index >= 0 && !problem->kind; index--) {
        review.position.to_play = opponent_of(review.position.to_play);
        set_remove(&review.position.stones[review.position.to_play], game->moves[index]);
        board_setup(&review.board, &review.position);
        table_age(&review.table);
        review_move(&review, index, &verdicts[index]);
        if (!problem->kind) on_verdict(context, index);
    }
    carry_proofs_forward(&review, verdicts);
    table_destroy(&review.table);
    return !problem->kind;
}

int review_decisive_ply(const Game *game, const Verdict *verdicts) {
    int ply = game->move_count;
    if (!ply) return 0;
    Colour winner = verdict_black_win_rate(&verdicts[ply - 1]) > 0.5 ? BLACK : WHITE;
    double rate_if_lost = winner == BLACK ? 0 : 1;
    while (ply > 0 &&
           fabs(verdict_black_win_rate(&verdicts[ply - 1]) - rate_if_lost) >= CLEARLY_WINNING)
        ply--;
    if (ply == game->move_count) return 0;
    /* A game is lost by the loser's move, even if it shows only after the winner's reply. */
    if (verdicts[ply].player == winner && ply > 0) ply--;
    while (ply >= 2 && verdicts[ply].judgement == JUDGED_FORCED) ply -= 2;
    return ply + 1;
}
