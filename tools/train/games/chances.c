/* Plays games between equal middle levels, searches some of their positions, and holds the chances
 * that the engine gives to how the games ended. It also fits the curve to them.
 *
 * Locks: none. Each game has its own samples. */
#include <getopt.h>
#include <stdio.h>

#include "engine/board/random.h"
#include "engine/board/referee.h"
#include "engine/engine.h"
#include "engine/search/thread.h"
#include "server/cpu_limit.h"
#include "tools/train/games/arguments.h"

enum {
    LOWEST_LEVEL = 4,
    LEVELS = 3,
    SIZE = 15,
    LEAST_RANDOM_STONES = 2,
    RANDOM_AREA = 5,
    PLIES_PER_SAMPLE = 12,
    MOST_SAMPLES = 32,
    TENTHS = 10,
};

typedef struct {
    int count;
    Score scores[MOST_SAMPLES]; /* for Black */
    double result;              /* likewise */
} Samples;

typedef struct {
    int game_count, seed, nodes;
    _Atomic int next_game;
    Samples *games;
} Study;

static Point random_stone(const Board *board, uint64_t *seed) {
    for (;;) {
        int place = (int)(random_next(seed) % ((uint64_t)RANDOM_AREA * RANDOM_AREA));
        int margin = (SIZE - RANDOM_AREA) / 2;
        Point point = point_at(margin + place % RANDOM_AREA, margin + place / RANDOM_AREA);
        if (board_is_empty(board, point)) return point;
    }
}

static MoveAnswer *ask(Engine *engine, const MoveQuestion *question, MoveAnswer *answer) {
    if (engine_move(engine, question, NULL, answer) != ANSWERED) abort();
    return answer;
}

static void play_game(const Study *study, int number, Engine *engine, Board *board) {
    static const Rule rules[] = {RULE_FREESTYLE, RULE_RENJU, RULE_FREESTYLE, RULE_STANDARD};
    uint64_t seed = random_mix((uint64_t)study->seed << 32 | (uint64_t)number);
    Samples *samples = &study->games[number];
    MoveQuestion player = {{.size = SIZE, .rule = rules[number % 4]},
                           .level = LOWEST_LEVEL + number % LEVELS,
                           .skips_rates = true};
    /* People mostly begin on the empty board, but there these levels repeat the same few games. */
    int random_stones =
        random_next(&seed) % 5 < 2 ? 0 : LEAST_RANDOM_STONES + (int)(random_next(&seed) % 3);
    board_setup(board, &player.position);
    Status status = STATUS_ONGOING;
    for (MoveAnswer answer; status == STATUS_ONGOING;) {
        if (board->ply >= random_stones && random_next(&seed) % PLIES_PER_SAMPLE == 0 &&
            samples->count < MOST_SAMPLES) {
            MoveQuestion judge = {player.position, .limits.nodes = study->nodes};
            Score score = ask(engine, &judge, &answer)->best.score;
            samples->scores[samples->count++] = board->to_play == BLACK ? score : -score;
        }
        player.seed = (int64_t)(random_next(&seed) >> 1);
        for (int back = 0; back < RECENT_MOVES; back++)
            player.recent[back] = board_recent_move(board, back + 1);
        Point move = board->ply < random_stones ? random_stone(board, &seed)
                                                : ask(engine, &player, &answer)->move;
        status = referee_play(board, move).status;
        position_play(&player.position, move);
    }
    samples->result = status == STATUS_DRAW ? 0.5 : status == STATUS_BLACK_WON;
}

static void *work(void *argument) {
    Study *study = argument;
    Engine *engine = engine_create(&(EngineOptions){.omits_built_in_book = true}, NULL);
    Board *board = malloc(sizeof *board);
    if (!engine || !board) abort();
    for (int number; (number = study->next_game++) < study->game_count;)
        play_game(study, number, engine, board);
    free(board);
    engine_destroy(engine);
    return NULL;
}

static void print_calibration(const Study *study) {
    double said[TENTHS] = {0}, scored[TENTHS] = {0};
    int counts[TENTHS] = {0};
    for (const Samples *game = study->games; game < study->games + study->game_count; game++) {
        for (int i = 0; i < game->count; i++) {
            double chances = score_chances(game->scores[i]);
            int tenth = min_int((int)(TENTHS * chances), TENTHS - 1);
            said[tenth] += chances;
            scored[tenth] += game->result;
            counts[tenth]++;
        }
    }
    puts("Black's chances  scored  positions");
    for (int i = 0; i < TENTHS; i++)
        if (counts[i])
            printf("%15.3f %7.3f %10d\n", said[i] / counts[i], scored[i] / counts[i], counts[i]);
}

/* Brier's score. */
static double squared_error(const Study *study, ChancesCurve curve) {
    double sum = 0;
    for (const Samples *game = study->games; game < study->games + study->game_count; game++)
        for (int i = 0; i < game->count; i++)
            sum += pow(chances_on_curve(curve, game->scores[i]) - game->result, 2);
    return sum;
}

/* By coordinate descent. */
static ChancesCurve fit(const Study *study) {
    enum { ROUNDS = 150 };
    ChancesCurve curve = {0.8, 500, 0.5};
    double *numbers[] = {&curve.advantage, &curve.score_step, &curve.foresight};
    double least = squared_error(study, curve);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 6; i++) {
            double *number = numbers[i / 2], before = *number;
            *number *= 1 + (i % 2 ? 0.05 : -0.05) * pow(0.97, round);
            double error = squared_error(study, curve);
            if (error < least && curve.advantage < 1 && curve.foresight < 1) least = error;
            else *number = before;
        }
    }
    return curve;
}

static int print_usage(FILE *out) {
    fputs("usage: chances [--games N] [--seed N] [--nodes N]\n"
          "  --games N   by default 3000\n"
          "  --nodes N   for each position that is searched; by default 20000\n",
          out);
    return out == stdout ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    static const struct option flags[] = {{"games", required_argument, NULL, 'g'},
                                          {"seed", required_argument, NULL, 's'},
                                          {"nodes", required_argument, NULL, 'n'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    static Study study = {.game_count = 3000, .nodes = 20000};
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) >= 0;) {
        if (flag == 'g') study.game_count = whole_number(optarg);
        else if (flag == 's') study.seed = whole_number(optarg);
        else if (flag == 'n') study.nodes = whole_number(optarg);
        else return print_usage(flag == 'h' ? stdout : stderr);
    }
    if (optind < argc || study.game_count < 1 || study.seed < 0 || study.nodes < 1)
        return print_usage(stderr);
    if (!(study.games = calloc((size_t)study.game_count, sizeof *study.games))) abort();
    workers_run(cores_available(), work, &study);
    print_calibration(&study);
    ChancesCurve curve = fit(&study);
    printf("fitted to these games: {%.3f, %.0f, %.2f}\n", curve.advantage, curve.score_step,
           curve.foresight);
    return EXIT_SUCCESS;
}
