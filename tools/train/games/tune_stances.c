/* Tunes the numbers of the side that is ahead and of the one that is behind, for the time to a
 * proof. Each pair of trials perturbs them all at once, one way and then the other (SPSA).
 *
 * Locks: `mutex` guards everything in the Run but the wins. */
#include <pthread.h>
#include <string.h>

#include "engine/board/random.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/thread.h"
#include "server/cpu_limit.h"
#include "tools/train/games/arguments.h"
#include "tools/train/games/proof_trial.h"
#include "tools/train/games/record.h"
#include "tools/train/games/tuning_file.h"

enum { NUMBERS = 2 * TUNED_NUMBERS, MOST_WINS = 100000, PAIRS_PER_SAVE = 500 };

/* In steps of a number. */
#define PERTURBATION 0.7
#define RATE 0.008 /* for each unit by which the costs of a pair differ */

/* A cost is the logarithm of a time. */
#define COST_UNPROVEN 0.6
#define WEIGHT_OF_LENGTH 0.4 /* so that quicker proofs are not bought with longer ones */
#define MOST_DIFFERENCE 1.5

typedef struct {
    Position position;
    int nodes;
} Win;

typedef struct {
    const char *ahead_path, *behind_path;
    int win_count;
    Win wins[MOST_WINS];

    pthread_mutex_t mutex;
    uint64_t seed;
    int pairs, started, finished;
    double numbers[NUMBERS];
    double means[NUMBERS]; /* the numbers wander, so these are the result */
    double log_nodes;      /* since the last save, and against the wins' own */
} Run;

typedef struct {
    const Win *win;
    int directions[NUMBERS];
    Stances sides[2];
} Pair;

static void add_win(void *context, const Record *record) {
    Run *run = context;
    if (run->win_count == MOST_WINS) {
        fprintf(stderr, "there are more than %d wins to tune on\n", MOST_WINS);
        exit(EXIT_FAILURE);
    }
    Win *win = &run->wins[run->win_count++];
    MainLine line;
    record_main_line(record, &line);
    *win = (Win){record_empty_board(record), (int)record->header.number};
    for (int i = 0; i < line.count; i++) position_play(&win->position, line.steps[i]->move);
}

static int step_of(int index) { return tuning_steps[index % TUNED_NUMBERS]; }

/* False once every pair has been dealt. */
static bool deal(Run *run, Pair *pair) {
    if (run->started == run->pairs) return false;
    run->started++;
    int values[2][NUMBERS];
    pair->win = &run->wins[random_below(&run->seed, run->win_count)];
    for (int i = 0; i < NUMBERS; i++) {
        pair->directions[i] = 2 * random_below(&run->seed, 2) - 1;
        double shift = PERTURBATION * pair->directions[i] * step_of(i);
        /* Rounding at random lets a small number feel a shift of less than one. */
        double number = run->numbers[i] + random_below(&run->seed, 1000) / 1000.0;
        values[0][i] = max_int((int)(number + shift), 0);
        values[1][i] = max_int((int)(number - shift), 0);
    }
    memcpy(pair->sides, values, sizeof values);
    return true;
}

static double cost_difference(ProofTrial first, ProofTrial second) {
    double difference =
        log(first.cpu_ms / second.cpu_ms) + COST_UNPROVEN * (is_won(second) - is_won(first));
    if (is_won(first) && is_won(second))
        difference +=
            WEIGHT_OF_LENGTH * log((double)score_mate(first.score) / score_mate(second.score));
    return fmax(-MOST_DIFFERENCE, fmin(difference, MOST_DIFFERENCE));
}

static void save_tuning(const char *path, const double *means) {
    int values[TUNED_NUMBERS];
    Tuning tuning;
    for (int i = 0; i < TUNED_NUMBERS; i++) values[i] = (int)lround(means[i]);
    memcpy(&tuning, values, sizeof tuning);
    FILE *file = fopen(path, "w");
    if (file) tuning_write(file, &tuning);
    if (file && fclose(file) == 0) return;
    perror(path);
    exit(EXIT_FAILURE);
}

static void learn(Run *run, const Pair *pair, const ProofTrial trials[2]) {
    double difference = cost_difference(trials[0], trials[1]);
    double newest_weight = 4.0 / (++run->finished + 3);
    for (int i = 0; i < NUMBERS; i++) {
        run->numbers[i] =
            fmax(run->numbers[i] - RATE * difference * pair->directions[i] * step_of(i), 0);
        run->means[i] += newest_weight * (run->numbers[i] - run->means[i]);
    }
    run->log_nodes += log(sqrt((double)trials[0].nodes * trials[1].nodes) / pair->win->nodes);
    if (run->finished % PAIRS_PER_SAVE && run->finished < run->pairs) return;
    save_tuning(run->ahead_path, run->means);
    save_tuning(run->behind_path, run->means + TUNED_NUMBERS);
    printf("%d pairs; the latest took %.3f of the nodes\n", run->finished,
           exp(run->log_nodes / ((run->finished - 1) % PAIRS_PER_SAVE + 1)));
    fflush(stdout);
    run->log_nodes = 0;
}

static void *work(void *argument) {
    Run *run = argument;
    TrialTable *table = trial_table_create();
    pthread_mutex_lock(&run->mutex);
    for (Pair pair; deal(run, &pair);) {
        pthread_mutex_unlock(&run->mutex);
        ProofTrial trials[2];
        for (int side = 0; side < 2; side++)
            trials[side] =
                proof_trial(table, &pair.sides[side], &pair.win->position, 3 * pair.win->nodes);
        pthread_mutex_lock(&run->mutex);
        learn(run, &pair, trials);
    }
    pthread_mutex_unlock(&run->mutex);
    trial_table_destroy(table);
    return NULL;
}

static bool read_start(Run *run) {
    Stances start = network_stances;
    if (!tuning_read(run->ahead_path, &start.ahead) ||
        !tuning_read(run->behind_path, &start.behind))
        return false;
    int values[NUMBERS];
    memcpy(values, &start, sizeof values);
    for (int i = 0; i < NUMBERS; i++) run->numbers[i] = values[i];
    return true;
}

static bool holds_wins(const Run *run, const char *path) {
    bool are_wins = run->win_count > 0;
    for (int i = 0; i < run->win_count; i++)
        are_wins &= run->wins[i].nodes >= LEAST_WIN_NODES && run->wins[i].nodes <= MOST_WIN_NODES;
    if (!are_wins) fprintf(stderr, "%s does not hold wins from pick_wins\n", path);
    return are_wins;
}

int main(int argc, char **argv) {
    static Run run = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    if (argc != 5 || (run.pairs = whole_number(argv[2])) < 1) {
        fputs("usage: tune_stances WINS PAIRS AHEAD BEHIND\n"
              "It starts from the numbers in the last two files, and rewrites them as it goes.\n",
              stderr);
        return EXIT_FAILURE;
    }
    run.ahead_path = argv[3];
    run.behind_path = argv[4];
    run.seed = (uint64_t)now_ms();
    if (!record_walk_file(argv[1], add_win, &run) || !holds_wins(&run, argv[1]) ||
        !read_start(&run))
        return EXIT_FAILURE;
    workers_run(cores_available(), work, &run);
    return EXIT_SUCCESS;
}
