#include "engine/analysis/review.h"

#include "engine/analysis/occasion.h"
#include "engine/analysis/resources.h"
#include "engine/board/referee.h"
#include "engine/board/threats.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/search.h"

#define INACCURACY_LOSS 0.07
#define MISTAKE_LOSS 0.15
#define BLUNDER_LOSS 0.27
#define CLEARLY_WINNING 0.9
enum { OPENING_NODES = 5000, SEARCHES_PER_REVIEWED_MOVE = 3, SHARED_PROOF_DEPTH = 16 * ONE_PLY };

typedef struct {
    const Engine *engine;
    const ReviewQuestion *question;
    Occasion occasion;
    int64_t nodes; /* for each search */
    Effort *effort;
    AnswerStatus failure;
    Table *table;
    Position position; /* before the move being judged */
    Board board;
    Score next_score; /* of the position after it, for the side then to play */
} Review;

static SearchLine search_among(Review *review, const Position *position, PointSet choices,
                               int64_t nodes) {
    const Limits *limits = &review->question->limits;
    double budget = occasion_budget(&review->occasion, limits) / SEARCHES_PER_REVIEWED_MOVE;
    SearchTask task = resources_task(review->engine);
    task.position = *position;
    task.table = review->table;
    task.host = &review->occasion.host;
    task.judges_forced_move = true;
    task.choices = choices;
    task.limits = (SearchLimits){now_ms() + budget, (uint64_t)nodes, limits->depth, false};
    SearchResult result;
    if (!search_run(&task, &result)) {
        review->failure = ANSWER_OUT_OF_MEMORY;
        return (SearchLine){0};
    }
    if (result.stopped_by == STOP_CANCELLED) review->failure = ANSWER_CANCELLED;
    review->effort->nodes += result.nodes;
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
    int64_t nodes = review->nodes;
    SearchLine *best = &verdict->best;
    *best = search_among(review, &review->position, legal, nodes);
    verdict->played = best->score;
    if (review->failure) return;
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

/* In a private table no search may overrule the entry. One that outlives the review gets only
 * proofs, and at a depth that lets them age. */
static void remember_result(const Review *review, const SearchLine *best) {
    bool is_kept = review->table == &review->engine->shared;
    if (is_kept ? !score_is_proven(best->score) : !score_is_decisive(best->score)) return;
    TableView view = resources_view(review->engine, review->table, &review->position);
    int depth = is_kept ? SHARED_PROOF_DEPTH : INT16_MAX;
    table_view_store(&view, review->board.hash, 0,
                     (TableEntry){best->moves[0], best->score, depth,
                                  best->score > 0 ? BOUND_LOWER : BOUND_UPPER});
}

static void review_move(Review *review, int index, Verdict *verdict) {
    Point move = review->question->game->moves[index];
    *verdict = (Verdict){.player = review->position.to_play, .judgement = JUDGED_OPENING};
    if (index + 1 < review->question->from_ply) {
        int64_t nodes = review->nodes;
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
    if (!review->failure) remember_result(review, &verdict->best);
}

/* Every move loses once the one before it is proven to win. */
static void inherit_loss(Verdict *verdict, Score win_before) {
    verdict->best.score = -win_before - 1;
    if (verdict->played > -SCORE_PROVEN) verdict->played = verdict->best.score;
    if (verdict->judgement != JUDGED_FORCED) verdict->judgement = JUDGED_ALREADY_LOST;
    verdict->loss = 0;
}

static bool cap_allows_another_look(const Review *review) {
    double look = SEARCHES_PER_REVIEWED_MOVE * (double)review->nodes;
    return (double)review->effort->nodes + look <= review->engine->review_nodes;
}

/* A proof found for one move may have escaped the review of the next. The table holds it now, so a
 * second look finds the winning move. */
static void carry_proofs_forward(Review *review, Verdict *verdicts) {
    const Game *game = review->question->game;
    for (int index = 0; index < game->move_count && !review->failure; index++) {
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
static void review_backwards(Review *review, Verdict *verdicts) {
    const ReviewQuestion *question = review->question;
    const Game *game = question->game;
    review->position = game->position;
    for (int index = game->move_count - 1; index >= 0 && !review->failure; index--) {
        review->position.to_play = opponent_of(review->position.to_play);
        set_remove(&review->position.stones[review->position.to_play], game->moves[index]);
        board_setup(&review->board, &review->position);
        if (!review->table->is_shared) table_age(review->table);
        review_move(review, index, &verdicts[index]);
        if (!review->failure && question->on_progress)
            question->on_progress(question->progress_context, index, &verdicts[index]);
    }
}

static int decisive_ply(const Game *game, const Verdict *verdicts) {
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

static int64_t nodes_within_cap(const Engine *engine, const ReviewQuestion *question) {
    double share =
        engine->review_nodes / SEARCHES_PER_REVIEWED_MOVE / max_int(question->game->move_count, 1);
    int64_t most = share < 0x1p63 ? (int64_t)fmax(share, 1) : INT64_MAX,
            asked = question->limits.nodes;
    return asked && asked < most ? asked : most;
}

AnswerStatus engine_review(Engine *engine, const ReviewQuestion *question, const Occasion *occasion,
                           ReviewAnswer *answer) {
    const Game *game = question->game;
    Review review = {.engine = engine,
                     .question = question,
                     .occasion = occasion_complete(occasion),
                     .nodes = nodes_within_cap(engine, question),
                     .effort = &answer->effort};
    *answer = (ReviewAnswer){.verdicts = calloc((size_t)game->move_count + 1, sizeof(Verdict)),
                             .cut_nodes = review.nodes < question->limits.nodes ? review.nodes : 0,
                             .effort.budget_ms = INFINITY};
    if (!question_is_in_range(&game->start, &question->limits)) return ANSWER_OUT_OF_RANGE;
    if (!answer->verdicts) return ANSWER_OUT_OF_MEMORY;
    occasion_begin(&review.occasion, &answer->effort);
    Table spare;
    review.table = resources_table(engine, question->table == TABLE_SHARED,
                                   (Workload){.nodes = 4 * (double)review.nodes}, &spare);
    if (!review.table) return ANSWER_OUT_OF_MEMORY;
    review_backwards(&review, answer->verdicts);
    carry_proofs_forward(&review, answer->verdicts);
    table_destroy(&spare);
    if (review.failure) return review.failure;
    for (int i = 0; i < game->move_count; i++)
        answer->counts[answer->verdicts[i].player][answer->verdicts[i].judgement]++;
    answer->decisive_ply = decisive_ply(game, answer->verdicts);
    return ANSWERED;
}

void review_answer_free(ReviewAnswer *answer) {
    free(answer->verdicts);
    answer->verdicts = NULL;
}
