#include "engine/analysis/judgement.h"

#include "engine/board/referee.h"
#include "engine/board/threats.h"

/* Chances hardly fall below this until a five is in sight, so what is at stake is the rest. */
#define CHANCES_IN_A_LOST_GAME 0.1
#define LEAST_STAKE 0.06
#define MOST_STAKE 0.25
#define INACCURACY_WEIGHT 0.18
#define MISTAKE_WEIGHT 0.24
#define BLUNDER_WEIGHT 0.8
#define WEIGHT_THAT_HALVES_ACCURACY 0.35
#define CLEARLY_WINNING 0.8

enum {
    /* In plies: a win that a person could be expected to see, and one that hardly anyone misses. */
    VISIBLE_WIN = MAX_PUZZLE_PLIES,
    PLAIN_WIN = 5,
    /* A longer search mostly proves a win where it scores this much. */
    LIKELY_WIN_SCORE = 500,
};

bool move_is_forced(const Board *board, Point move) {
    PointSet others = referee_legal_moves(board), blocks;
    if (!set_has(&others, move) || board_has(board, board->to_play, THREAT_FIVE)) return false;
    if (threats_stoppers(board, opponent_of(board->to_play), THREAT_FIVE, &blocks)) {
        if (!set_has(&blocks, move)) return false;
        set_intersect(&others, &blocks);
    }
    set_remove(&others, move);
    return set_is_empty(&others);
}

/* Fitted to reviews of weak games: a longer review seldom upholds a blame that is closer than this
 * to its threshold. */
double benefit_of_the_doubt(double nodes) { return 0.24 * fmin(pow(20000 / nodes, 0.25), 1); }

double verdict_weight(const Verdict *verdict) {
    double stake = verdict->chances + verdict->cost - CHANCES_IN_A_LOST_GAME;
    return verdict->cost / fmin(fmax(stake, LEAST_STAKE), MOST_STAKE);
}

static Judgement judge_weight(double weight, double doubt) {
    if (weight >= MISTAKE_WEIGHT + doubt)
        return weight >= BLUNDER_WEIGHT ? JUDGED_BLUNDER : JUDGED_MISTAKE;
    return weight >= INACCURACY_WEIGHT ? JUDGED_INACCURACY : JUDGED_GOOD;
}

Judgement judge_move(const Verdict *verdict, Point move, double doubt) {
    Score best = verdict->best.score, played = verdict->played;
    Judgement by_weight = judge_weight(verdict_weight(verdict), doubt);
    bool is_blamed = judgement_blames(by_weight);
    if (best <= loss_at(1 + (is_blamed ? PLAIN_WIN : VISIBLE_WIN))) return JUDGED_ALREADY_LOST;
    if (move == verdict->best.moves[0]) return JUDGED_BEST;
    if (!is_blamed) return by_weight;
    /* A slower win is at worst an inaccuracy. */
    if (played >= LIKELY_WIN_SCORE) return JUDGED_INACCURACY;
    return best >= win_at(VISIBLE_WIN) ? JUDGED_MISSED_WIN : by_weight;
}

static double chances_after(const Verdict *verdict, Colour player) {
    return verdict->player == player ? verdict->chances : 1 - verdict->chances;
}

static int decisive_ply(const Verdict *verdicts, int count, Colour loser) {
    int index = count - 1;
    while (index > 0 && chances_after(&verdicts[index - 1], loser) <= 1 - CLEARLY_WINNING) index--;
    /* A game is lost by the loser's move, even if it shows only after the winner's reply. */
    if (verdicts[index].player != loser) index += index ? -1 : 1;
    if (index == count) return 0;
    while (index >= 2 && verdicts[index].judgement == JUDGED_FORCED) index -= 2;
    return index + 1;
}

static int turning_ply(const Verdict *verdicts, int count, Colour loser) {
    int ply = 0;
    for (int i = 0; i < count; i++)
        if (verdicts[i].player == loser && judgement_blames(verdicts[i].judgement) &&
            (!ply || verdicts[i].cost > verdicts[ply - 1].cost))
            ply = i + 1;
    return ply;
}

static int accuracy(const Verdict *verdicts, int count, Colour player) {
    double sum = 0;
    int choices = 0;
    for (const Verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
        bool had_a_choice =
            verdict->judgement >= JUDGED_BEST && verdict->judgement <= JUDGED_MISSED_WIN;
        if (verdict->player != player || !had_a_choice) continue;
        sum += verdict_weight(verdict);
        choices++;
    }
    return (int)lround(100 * exp2(-sum / max_int(choices, 1) / WEIGHT_THAT_HALVES_ACCURACY));
}

void summarise_review(const Game *game, ReviewAnswer *answer) {
    const Verdict *verdicts = answer->verdicts;
    int count = game->move_count;
    for (int i = 0; i < count; i++) answer->counts[verdicts[i].player][verdicts[i].judgement]++;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        answer->accuracy[colour] = accuracy(verdicts, count, colour);
        if (!count || chances_after(&verdicts[count - 1], colour) > 1 - CLEARLY_WINNING) continue;
        answer->decisive_ply = decisive_ply(verdicts, count, colour);
        answer->turning_ply = turning_ply(verdicts, count, colour);
    }
}
