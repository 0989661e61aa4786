/* Runs many games of self-play on every core, into a file from which it can resume.
 *
 * Locks: `mutex` guards the file, the tuner, the results and the counts. */
#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#include "api/names.h"
#include "engine/analysis/resources.h"
#include "engine/board/random.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/thread.h"
#include "server/engine_open.h"
#include "tools/train/games/selfplay_options.h"
#include "tools/train/games/tuner.h"

enum { MOST_TABLE_BYTES = 64 << 20 };

typedef struct {
    SelfplayOptions options;
    atomic_int next;

    pthread_mutex_t mutex;
    FILE *out;
    Tuner tuner;
    Status *results; /* by game; STATUS_ONGOING until it is played */
    int finished, finished_before;
    double started, next_report;
} Run;

static Engine *open_engine(const char *network, const Tuning *tuning) {
    EngineOptions options = {.tuning = tuning,
                             .shared_table_bytes = MOST_TABLE_BYTES,
                             .plays_one_game = true,
                             .omits_built_in_book = true};
    Problem problem = {0};
    Engine *engine = engine_open(options, network, &problem);
    if (engine) return engine;
    fprintf(stderr, "selfplay: %s\n", problem.detail);
    exit(EXIT_FAILURE);
}

/* In a match, the rival is White in the even games. */
static Colour own_colour(int number) { return number % 2 ? WHITE : BLACK; }

static void play_game(Run *run, Player *player, Engine *own, Engine *rival, int number) {
    const SelfplayOptions *options = &run->options;
    bool paired = options->mode == MODE_TUNE || options->mode == MODE_MATCH;
    player->seed =
        random_mix((uint64_t)options->seed << 32 | (uint64_t)(paired ? number / 2 : number));
    engine_new_game(own);
    engine_new_game(rival);
    /* Both games of a pair must find the same opening, whatever was tuned in the game before. */
    engine_retune(own, &options->own.tuning);
    player_open(player, own, number, options->mode == MODE_OPENINGS);
    Engine *by_colour[2] = {own, own};
    if (paired) by_colour[opponent_of(own_colour(number))] = rival;
    if (options->mode == MODE_TUNE) {
        Tuning sides[2];
        pthread_mutex_lock(&run->mutex);
        tuner_deal(&run->tuner, number, sides);
        pthread_mutex_unlock(&run->mutex);
        for (Colour colour = BLACK; colour <= WHITE; colour++)
            engine_retune(by_colour[colour], &sides[colour]);
    }
    if (options->mode != MODE_OPENINGS) player_finish(player, by_colour);
}

static void count_game(Run *run, const GameHeader *game) {
    run->finished++;
    run->results[game->number] = game->status;
    tuner_learn(&run->tuner, (int)game->number, game->status);
}

static void report_progress(Run *run) {
    int count = run->options.count;
    double now = now_ms(),
           rate = (run->finished - run->finished_before) * 1000 / (now - run->started);
    if (now < run->next_report && run->finished < count) return;
    bool live = isatty(STDERR_FILENO) && run->finished < count;
    fprintf(stderr, "%d of %d, %.1f a second, %.0f s left %c", run->finished, count, rate,
            (count - run->finished) / rate, live ? '\r' : '\n');
    run->next_report = now + (live ? 500 : 60000);
}

static void save(Run *run, const Record *record) {
    pthread_mutex_lock(&run->mutex);
    if (run->options.mode == MODE_OPENINGS) {
        for (uint32_t i = 0; i < record->header.step_count; i++)
            fputs(point_name(record->steps[i].move, record->header.size).text, run->out);
        fputc('\n', run->out);
    } else {
        record_write(run->out, record);
    }
    if (fflush(run->out) != 0 || ferror(run->out)) {
        perror("selfplay");
        exit(EXIT_FAILURE);
    }
    count_game(run, &record->header);
    report_progress(run);
    pthread_mutex_unlock(&run->mutex);
}

static void *work(void *argument) {
    Run *run = argument;
    const SelfplayOptions *options = &run->options;
    const Contestant *other = options->mode == MODE_MATCH ? &options->rival : &options->own;
    Engine *own = open_engine(options->own.network, &options->own.tuning);
    Engine *rival = open_engine(other->network, &other->tuning);
    Player *player = malloc(sizeof *player);
    if (!player) abort();
    player->terms = &options->terms;
    for (int number; (number = run->next++) < options->count;) {
        if (run->results[number] != STATUS_ONGOING) continue;
        play_game(run, player, own, rival, number);
        save(run, &player->record);
    }
    free(player);
    engine_destroy(own);
    engine_destroy(rival);
    return NULL;
}

/* Notes the games that the file holds, and drops a last one that was cut short. */
static bool resume(Run *run) {
    static Record record;
    const GameHeader *game = &record.header;
    const Position *empty = &run->options.terms.empty;
    off_t whole = 0;
    ReadResult result = READ_END;
    for (; (result = record_read_next(run->out, &record)) == READ_GAME; whole = ftello(run->out)) {
        if (game->rule != empty->rule || game->size != empty->size) return false;
        if (game->number < (uint32_t)run->options.count &&
            run->results[game->number] == STATUS_ONGOING)
            count_game(run, game);
    }
    run->finished_before = run->finished;
    return result != READ_DAMAGED && ftruncate(fileno(run->out), whole) == 0 &&
           fseek(run->out, 0, SEEK_END) == 0;
}

static void print_result(const Run *run) {
    Tuning tuned = tuner_result(&run->tuner);
    if (run->options.mode == MODE_TUNE) tuning_write(stdout, &tuned);
    for (int pair = 0; run->options.mode == MODE_MATCH && pair < run->options.count / 2; pair++) {
        double points = 0;
        for (int number = 2 * pair; number < 2 * pair + 2; number++)
            points += run->results[number] == STATUS_DRAW
                          ? 0.5
                          : run->results[number] == status_won_by(own_colour(number));
        printf("%g\n", points / 2);
    }
}

int main(int argc, char **argv) {
    static Run run = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    const SelfplayOptions *options = &run.options;
    if (!selfplay_options_read(&run.options, argc, argv)) return EXIT_FAILURE;
    run.started = now_ms();
    run.tuner = (Tuner){options->own.tuning, .seed = options->seed};
    run.results = calloc((size_t)options->count, sizeof *run.results);
    run.out = fopen(options->file, options->mode == MODE_OPENINGS ? "wx" : "a+");
    if (!run.results || !run.out || (options->mode != MODE_OPENINGS && !resume(&run))) {
        fprintf(stderr, "selfplay: %s: %s\n", options->file,
                run.out ? "not self-play games of this rule and size" : strerror(errno));
        return EXIT_FAILURE;
    }
    workers_run(options->threads, work, &run);
    print_result(&run);
    return fclose(run.out) == 0 && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
