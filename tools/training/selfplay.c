/* Self-play from random, roughly balanced openings, on every core. */
#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#include "api/names.h"
#include "api/text/text.h"
#include "engine/board/random.h"
#include "engine/board/referee.h"
#include "engine/clock/stopwatch.h"
#include "engine/search/thread.h"
#include "server/cpu_limit.h"
#include "server/engine_open.h"
#include "tools/training/record.h"
#include "tools/training/tuner.h"

static const char usage[] =
    "usage: selfplay games|patterns|tune|openings FILE COUNT RULE SIZE NODES SEED [--network "
    "FILE]\n"
    "  games     plays until FILE holds COUNT games; run it again to resume\n"
    "  patterns  the same with the pattern weights, for a start from no network\n"
    "  tune      the same with the search's numbers varied, and prints the best that it found\n"
    "  openings  writes COUNT balanced openings for tools/match.py\n";

enum {
    BALANCED = 160,
    WELL_BALANCED = 70,
    ONE_RANDOM_MOVE_IN = 40,
    ONE_WILD_OPENING_IN = 10,
    MAX_WORKERS = 256
};

typedef struct {
    bool openings_only, tunes;
    int count, size, nodes, seed;
    Rule rule;
    EvalKind eval;
    const char *network;
    bool *done;
    atomic_int next;

    pthread_mutex_t mutex; /* guards the rest */
    FILE *out;
    Tuner tuner;
    int finished, finished_before;
    double started, next_report;
} Run;

typedef struct {
    const Run *run;
    uint64_t seed;
    bool in_play;       /* past the opening */
    Engine *engines[2]; /* the sides share the first, unless they differ */
    Tuning tunings[2];
    Position position;
    Board board;
    Record record;
} Player;

static RecordMove think(Player *player, int nodes) {
    bool sides_differ = player->run->tunes && player->in_play;
    MoveQuestion question = {player->position, .limits.nodes = nodes, .table = TABLE_SHARED};
    MoveAnswer answer;
    if (engine_move(player->engines[sides_differ ? player->board.to_play : 0], &question, NULL,
                    &answer) != ANSWERED)
        abort();
    return (RecordMove){answer.move, answer.move, answer.search.lines[0].score};
}

static Engine *open_engine(const Run *run, const Tuning *tuning) {
    EngineOptions options = {.tuning = tuning,
                             .eval = run->eval,
                             .shared_table_bytes = 64 << 20,
                             .plays_one_game = true};
    Problem problem = {0};
    Engine *engine = engine_open(options, run->network, &problem);
    if (engine) return engine;
    fprintf(stderr, "selfplay: %s\n", problem.detail);
    exit(EXIT_FAILURE);
}

static void play(Player *player, RecordMove move) {
    player->record.moves[player->record.move_count++] = move;
    player->record.status = referee_play(&player->board, move.played).status;
    position_play(&player->position, move.played);
}

static Point random_legal_near(Player *player, Point centre, int radius, Point otherwise) {
    PointSet legal = referee_legal_moves(&player->board);
    for (int tries = 0; tries < 20; tries++) {
        int dx = random_below(&player->seed, 2 * radius + 1) - radius;
        int dy = random_below(&player->seed, 2 * radius + 1) - radius;
        if (set_has(&legal, centre + dy * STRIDE + dx)) return centre + dy * STRIDE + dx;
    }
    return otherwise ? otherwise : set_first(&legal);
}

static bool try_opening(Player *player) {
    const Run *run = player->run;
    player->position = (Position){.size = run->size, .rule = run->rule};
    player->record.move_count = 0;
    board_setup(&player->board, &player->position);
    int x = 2 + random_below(&player->seed, run->size - 4),
        y = 2 + random_below(&player->seed, run->size - 4);
    int radius = 2 + random_below(&player->seed, 3);
    /* People also bring scattered stones, nearly empty boards and lopsided games. */
    bool wild = !run->openings_only && random_below(&player->seed, ONE_WILD_OPENING_IN) == 0;
    for (int stones = (wild ? 1 : 3) + random_below(&player->seed, 6); stones > 0; stones--) {
        if (wild && random_below(&player->seed, 3) == 0) {
            x = random_below(&player->seed, run->size);
            y = random_below(&player->seed, run->size);
        }
        play(player,
             (RecordMove){.played = random_legal_near(player, point_at(x, y), radius, NO_POINT)});
    }
    if (!wild && abs(think(player, run->nodes / 8 + 1).score) > BALANCED) return false;
    return !run->openings_only || abs(think(player, run->nodes).score) <= WELL_BALANCED;
}

static void play_game(Player *player, int number) {
    const Run *run = player->run;
    player->seed =
        random_mix((uint64_t)run->seed << 32 | (uint64_t)(run->tunes ? number / 2 : number));
    player->record = (Record){.number = number, .size = run->size, .rule = run->rule};
    for (int i = 0; i <= run->tunes; i++)
        player->engines[i] = open_engine(run, run->tunes ? &player->tunings[i] : NULL);
    player->in_play = false;
    while (!try_opening(player)) continue;
    player->in_play = true;
    while (!run->openings_only && player->record.status == STATUS_ONGOING) {
        RecordMove move = think(
            player, player->board.ply < RECORD_TRAINING_PLIES ? run->nodes : run->nodes / 10 + 1);
        /* A search meets many poor moves, so the evaluation should see some too. */
        bool calm =
            !board_has(&player->board, opponent_of(player->board.to_play), THREAT_OPEN_FOUR) &&
            !board_has(&player->board, opponent_of(player->board.to_play), THREAT_FIVE);
        if (calm && !score_is_decisive(move.score) &&
            random_below(&player->seed, ONE_RANDOM_MOVE_IN) == 0)
            move.played = random_legal_near(player, move.best, 2, move.best);
        play(player, move);
    }
    for (int i = 0; i <= run->tunes; i++) engine_destroy(player->engines[i]);
}

static void save(Run *run, const Record *record) {
    pthread_mutex_lock(&run->mutex);
    for (int i = 0; run->openings_only && i < record->move_count; i++)
        fprintf(run->out, "%s%s", point_name(record->moves[i].played, run->size).text,
                i + 1 < record->move_count ? "" : "\n");
    if (!run->openings_only) record_write(run->out, record);
    if (fflush(run->out) != 0) {
        perror("selfplay");
        exit(EXIT_FAILURE);
    }
    run->finished++;
    tuner_learn(&run->tuner, record->number, record->status);
    double now = now_ms(),
           rate = (run->finished - run->finished_before) * 1000 / (now - run->started);
    if (now >= run->next_report || run->finished == run->count) {
        bool live = isatty(STDERR_FILENO) && run->finished < run->count;
        fprintf(stderr, "%d of %d, %.1f a second, %.0f s left %c", run->finished, run->count, rate,
                (run->count - run->finished) / rate, live ? '\r' : '\n');
        run->next_report = now + (live ? 500 : 60000);
    }
    pthread_mutex_unlock(&run->mutex);
}

static void *work(void *argument) {
    Run *run = argument;
    Player *player = malloc(sizeof *player);
    if (!player) abort();
    player->run = run;
    for (int number; (number = run->next++) < run->count;) {
        if (run->done[number]) continue;
        pthread_mutex_lock(&run->mutex);
        tuner_deal(&run->tuner, number, player->tunings);
        pthread_mutex_unlock(&run->mutex);
        play_game(player, number);
        save(run, &player->record);
    }
    free(player);
    return NULL;
}

/* Notes the games that the file holds, and drops a last line that was cut short. */
static bool resume(Run *run) {
    char *line = NULL;
    size_t capacity = 0;
    off_t whole = 0;
    bool readable = true;
    for (ssize_t length; readable && (length = getline(&line, &capacity, run->out)) > 0 &&
                         line[length - 1] == '\n';) {
        Record record;
        readable = record_parse((Span){line, (size_t)length}, &record) &&
                   record.rule == run->rule && record.size == run->size;
        if (readable && record.number < run->count && !run->done[record.number]) {
            run->done[record.number] = true;
            run->finished_before = ++run->finished;
            tuner_learn(&run->tuner, record.number, record.status);
        }
        whole += length;
    }
    free(line);
    return readable && ftruncate(fileno(run->out), whole) == 0 && fseek(run->out, 0, SEEK_END) == 0;
}

static int number_argument(const char *text) {
    Span rest = span_of(text);
    int number = text_take_digits(&rest);
    return rest.length ? -1 : number;
}

static bool read_arguments(Run *run, char **argv) {
    int rule = name_index(rule_names, span_of(argv[4]));
    run->openings_only = strcmp(argv[1], "openings") == 0;
    run->tunes = strcmp(argv[1], "tune") == 0;
    run->eval = strcmp(argv[1], "patterns") == 0 ? EVAL_PATTERNS : EVAL_NETWORK;
    run->count = number_argument(argv[3]);
    run->rule = (Rule)rule;
    run->size = number_argument(argv[5]);
    run->nodes = number_argument(argv[6]);
    run->tuner.seed = run->seed = number_argument(argv[7]);
    static const char *const modes[] = {"games", "patterns", "tune", "openings", NULL};
    return name_index(modes, span_of(argv[1])) >= 0 && run->count > 0 && rule >= 0 &&
           run->size >= MIN_SIZE && run->size <= MAX_SIZE && run->nodes > 0 && run->seed >= 0;
}

int main(int argc, char **argv) {
    Run run = {.mutex = PTHREAD_MUTEX_INITIALIZER, .started = now_ms()};
    if (argc == 10 && strcmp(argv[8], "--network") == 0) run.network = argv[9];
    if ((argc != 8 && !run.network) || !read_arguments(&run, argv)) {
        fputs(usage, stderr);
        return EXIT_FAILURE;
    }
    run.done = calloc((size_t)run.count, sizeof *run.done);
    run.out = fopen(argv[2], run.openings_only ? "wx" : "a+");
    if (!run.done || !run.out || (!run.openings_only && !resume(&run))) {
        fprintf(stderr, "selfplay: %s: %s\n", argv[2],
                run.out ? "not self-play games of this rule and size" : strerror(errno));
        free(run.done);
        return EXIT_FAILURE;
    }
    pthread_t threads[MAX_WORKERS];
    int started = 0;
    while (started < min_int(cores_available(), MAX_WORKERS) - 1 &&
           thread_start(&threads[started], work, &run))
        started++;
    work(&run);
    while (started) pthread_join(threads[--started], NULL);
    free(run.done);
    if (run.tunes) tuner_print(&run.tuner, stdout);
    return fclose(run.out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
