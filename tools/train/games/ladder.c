/* Plays the levels against each other and against FS05's one-ply engine, and rates them. FS05 does
 * not depend on the network, so it holds the ladder still, and the levels can be refitted to it.
 *
 * Locks: none. The threads share only atomic counters. */
#include <getopt.h>
#include <stdio.h>

#include "engine/board/random.h"
#include "engine/board/referee.h"
#include "engine/search/level.h"
#include "engine/search/thread.h"
#include "server/cpu_limit.h"
#include "tools/train/games/arguments.h"
#include "tools/train/games/habits.h"
#include "tools/train/games/player.h"

/* What each level promises, in Elo above FS05. */
static const double promised_elo[MAX_LEVEL + 1] = {-550, -220, 30,  165,  325, 460,
                                                   625,  770,  950, 1175, 1420};

enum {
    RUNGS = 2 * MAX_LEVEL + 1, /* the half levels */
    FS05 = RUNGS,
    PLAYERS,
    RUNGS_THAT_MEET_FS05 = 11,
    MAX_MATCHES = 3 * RUNGS,
    JUDGING_NODES = 4000,
    LONGEST_GAME = 160,
};

typedef struct {
    int players[2];
    _Atomic int half_points; /* of the first */
} Match;

typedef struct {
    int games, seed; /* of each match */
    int match_count;
    Match matches[MAX_MATCHES];
    _Atomic int next_pair;
    Habits habits[PLAYERS];
    double elo[PLAYERS];
} Ladder;

static void schedule(Ladder *ladder) {
    Match *match = ladder->matches;
    for (int rung = 0; rung < RUNGS; rung++) {
        if (rung >= 1) *match++ = (Match){.players = {rung, rung - 1}};
        if (rung >= 2 && rung % 2 == 0) *match++ = (Match){.players = {rung, rung - 2}};
        if (rung < RUNGS_THAT_MEET_FS05) *match++ = (Match){.players = {rung, FS05}};
    }
    ladder->match_count = (int)(match - ladder->matches);
}

/* Returns the half points of the player who is `colour`. */
static int play_game(Ladder *ladder, Engine *engine, Player *opener, const Match *match,
                     Colour colour) {
    MoveQuestion question = {opener->position, .table = TABLE_PRIVATE, .skips_rates = true};
    Board *board = &opener->board;
    board_setup(board, &question.position);
    Status status = STATUS_ONGOING;
    while (status == STATUS_ONGOING && board->ply < LONGEST_GAME) {
        int player = match->players[board->to_play != colour];
        question.chooser = player == FS05 ? CHOOSER_FS05 : CHOOSER_SEARCH;
        question.level = player == FS05 ? 0 : fmax(player / 2.0, WEAKEST_LEVEL);
        question.seed = (int64_t)random_next(&opener->seed);
        for (int back = 0; back < RECENT_MOVES; back++)
            question.recent[back] = board_recent_move(board, back + 1);
        MoveAnswer answer;
        if (engine_move(engine, &question, NULL, &answer) != ANSWERED) abort();
        habits_count(&ladder->habits[player], board, answer.move);
        status = referee_play(board, answer.move).status;
        position_play(&question.position, answer.move);
    }
    return status == status_won_by(colour) ? 2 : status != status_won_by(opponent_of(colour));
}

/* Every match is played from the same openings, with both colours. Half are under renju. */
static void *work(void *argument) {
    Ladder *ladder = argument;
    Engine *engine = engine_create(&(EngineOptions){.shared_table_bytes = 1 << 20,
                                                    .plays_one_game = true,
                                                    .omits_built_in_book = true},
                                   NULL);
    Player *opener = malloc(sizeof *opener);
    if (!engine || !opener) abort();
    for (int pair; (pair = ladder->next_pair++) < ladder->games / 2;) {
        GameTerms terms = {{.size = 15, .rule = pair % 2 ? RULE_RENJU : RULE_FREESTYLE},
                           JUDGING_NODES,
                           .is_match = true};
        opener->terms = &terms;
        opener->seed = random_mix((uint64_t)ladder->seed << 32 | (uint64_t)pair);
        player_open(opener, engine, pair, true);
        for (Match *match = ladder->matches; match < ladder->matches + ladder->match_count; match++)
            for (Colour colour = BLACK; colour <= WHITE; colour++)
                match->half_points += play_game(ladder, engine, opener, match, colour);
    }
    free(opener);
    engine_destroy(engine);
    return NULL;
}

/* With half a drawn game added, so that a clean sweep still has a rating. */
static double score_of(const Ladder *ladder, const Match *match) {
    return (match->half_points + 0.5) / (2 * ladder->games + 1);
}

/* Bradley and Terry's model, by gradient ascent. */
static void rate_players(Ladder *ladder) {
    double *elo = ladder->elo;
    for (int round = 0; round < 200000; round++) {
        for (Match *match = ladder->matches; match < ladder->matches + ladder->match_count;
             match++) {
            const int *players = match->players;
            double expected = 1 / (1 + pow(10, (elo[players[1]] - elo[players[0]]) / 400));
            elo[players[0]] += score_of(ladder, match) - expected;
            elo[players[1]] -= score_of(ladder, match) - expected;
        }
    }
    for (int player = 0; player < PLAYERS; player++) elo[player] -= elo[FS05];
}

static void print_score(const Ladder *ladder, int player, int opponent) {
    const Match *match = ladder->matches, *end = match + ladder->match_count;
    while (match < end && (match->players[0] != player || match->players[1] != opponent)) match++;
    if (match == end) printf(" %11s", "");
    else printf(" %10.1f%%", 50.0 * match->half_points / ladder->games);
}

static void print_ladder(const Ladder *ladder) {
    printf("level    Elo promised  half below        fs05        five  stops four   open four "
           "stops three\n");
    for (int rung = 0; rung < RUNGS; rung++) {
        printf("%5.1f %6.0f %8.0f", rung / 2.0, ladder->elo[rung],
               (promised_elo[rung / 2] + promised_elo[(rung + 1) / 2]) / 2);
        print_score(ladder, rung, rung - 1);
        print_score(ladder, rung, FS05);
        const Habits *habits = &ladder->habits[rung];
        for (Habit habit = 0; habit < HABIT_COUNT; habit++)
            printf(" %10.1f%%", 100.0 * habits->taken[habit] / max_int(habits->chances[habit], 1));
        putchar('\n');
    }
}

/* The level, as it plays now, that has this rating. It may lie beyond the ladder's ends. */
static double level_rated(const Ladder *ladder, double elo) {
    enum { LEAST_STEP = 50 };
    int level = 0;
    while (level < MAX_LEVEL - 1 && ladder->elo[2 * level + 2] < elo) level++;
    double low = ladder->elo[2 * level], high = ladder->elo[2 * level + 2];
    return level + (elo - low) / fmax(high - low, LEAST_STEP);
}

static bool write_skills(const Ladder *ladder, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) return false;
    fprintf(file, "/* Oversight, temperature, candidates and nodes of levels 0 to 10. "
                  "`build/ladder --fit` writes this. */\n");
    for (int level = 0; level <= MAX_LEVEL; level++) {
        Skill skill = level_skill(level_rated(ladder, promised_elo[level]));
        fprintf(file, "{%.3g, %.3g, %.3g, %.1f},\n", skill.oversight, skill.temperature,
                skill.candidates, skill.nodes);
    }
    return fclose(file) == 0;
}

static int print_usage(FILE *out) {
    fputs("usage: ladder [--games N] [--seed N] [--fit engine/search/levels.inc]\n"
          "  --games N   of each match, an even number; by default 400\n"
          "  --fit FILE  also writes the numbers that bring each level to its promised rating\n",
          out);
    return out == stdout ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    static const struct option flags[] = {{"games", required_argument, NULL, 'g'},
                                          {"seed", required_argument, NULL, 's'},
                                          {"fit", required_argument, NULL, 'f'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    static Ladder ladder = {.games = 400};
    const char *fitted = NULL;
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) >= 0;) {
        if (flag == 'g') ladder.games = whole_number(optarg);
        else if (flag == 's') ladder.seed = whole_number(optarg);
        else if (flag == 'f') fitted = optarg;
        else return print_usage(flag == 'h' ? stdout : stderr);
    }
    if (optind < argc || ladder.games < 2 || ladder.games % 2 || ladder.seed < 0)
        return print_usage(stderr);
    schedule(&ladder);
    workers_run(cores_available(), work, &ladder);
    rate_players(&ladder);
    print_ladder(&ladder);
    if (!fitted || write_skills(&ladder, fitted)) return EXIT_SUCCESS;
    perror(fitted);
    return EXIT_FAILURE;
}
