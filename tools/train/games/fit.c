/* Holds the reported win rates, and the clock's estimate of a game's length, to self-play games. */
#include "tools/train/games/lesson.h"
#include "tools/train/games/record.h"

enum { BANDS = 10, STONES_STEP = 10, STAGES = 6 };

typedef struct {
    int games;
    double predicted[BANDS], scored[BANDS];
    int positions[BANDS];
    /* By the stones on the board, and by the positions from there on that needed thought. */
    int games_by_choices[STAGES][RECORD_TRAINING_PLIES + 1];
} Tally;

static void count_win_rate(Tally *tally, Score score, Status status, Colour mover) {
    double rate = score_win_rate(score);
    int band = min_int((int)(rate * BANDS), BANDS - 1);
    tally->predicted[band] += rate;
    tally->scored[band] += status == STATUS_DRAW ? 0.5 : status == status_won_by(mover);
    tally->positions[band]++;
}

static void count_game(void *context, const Record *record) {
    Tally *tally = context;
    Position empty = record_empty_board(record);
    Board board;
    MainLine line;
    board_setup(&board, &empty);
    record_main_line(record, &line);
    bool needs_thought[RECORD_TRAINING_PLIES + 1] = {0};
    for (int i = 0; i < min_int(line.count, RECORD_TRAINING_PLIES); i++) {
        const Step *step = line.steps[i];
        PointSet moves;
        board_make(&board, step->move);
        if (!lesson_at(&board, step, &moves) || score_is_decisive(step->score)) continue;
        needs_thought[board.ply] = true;
        count_win_rate(tally, step->score, record->header.status, board.to_play);
    }
    for (int stones = RECORD_TRAINING_PLIES, choices = 0; stones > 0; stones--) {
        choices += needs_thought[stones];
        if (needs_thought[stones] && stones % STONES_STEP == 0 && stones <= STAGES * STONES_STEP)
            tally->games_by_choices[stones / STONES_STEP - 1][choices]++;
    }
    tally->games++;
}

/* For score_win_rate(): what the games' scores were really worth. */
static void print_win_rates(const Tally *tally) {
    for (int band = 0; band < BANDS; band++) {
        int count = tally->positions[band];
        if (count)
            printf("win rate %.3f scored %.3f in %d positions\n", tally->predicted[band] / count,
                   tally->scored[band] / count, count);
    }
}

/* For game_remaining_moves(). */
static void print_game_lengths(const Tally *tally) {
    for (int stage = 0; stage < STAGES; stage++) {
        const int *by_choices = tally->games_by_choices[stage];
        int games = 0, median = 0;
        for (int choices = 0; choices <= RECORD_TRAINING_PLIES; choices++)
            games += by_choices[choices];
        for (int shorter = 0; 2 * shorter < games;) shorter += by_choices[++median];
        if (games)
            printf("after %d stones, a median of %.1f moves each need thought\n",
                   (stage + 1) * STONES_STEP, median / 2.0);
    }
}

int main(int argc, char **argv) {
    static Tally tally;
    for (int i = 1; i < argc; i++)
        if (!record_walk_file(argv[i], count_game, &tally)) return EXIT_FAILURE;
    if (!tally.games) {
        fputs("usage: fit GAMES..., with at least one game from selfplay\n", stderr);
        return EXIT_FAILURE;
    }
    print_win_rates(&tally);
    print_game_lengths(&tally);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
