#include "tools/train/games/player.h"

#include <limits.h>
#include <string.h>

#include "engine/board/random.h"
#include "engine/board/referee.h"
#include "engine/clock/stopwatch.h"

enum {
    BALANCED = 160,
    WELL_BALANCED = 70,
    ONE_RANDOM_MOVE_IN = 40,
    SCATTERED_PERCENT = 5, /* of the attempts at an opening */
    LIGHT_SHARE = 10
};

static bool is_out_of_time(void *end, double deadline) {
    (void)deadline;
    return thread_cpu_ms() >= *(double *)end;
}

static TtEntry think(const Player *player, Engine *engine, int nodes, double cpu_ms) {
    MoveQuestion question = {player->position, .limits.nodes = nodes, .table = TABLE_SHARED,
                             .skips_rates = true};
    Occasion occasion = {0};
    double end = 0;
    if (cpu_ms > 0) {
        end = thread_cpu_ms() + cpu_ms;
        occasion.host = (Host){.context = &end, .poll = is_out_of_time};
        question.limits.nodes = (int64_t)(4 * cpu_ms * EXPECTED_NODES_PER_MS);
    }
    MoveAnswer answer;
    if (engine_move(engine, &question, &occasion, &answer) != ANSWERED) abort();
    return (TtEntry){answer.move, answer.search.lines[0].score, .bound = BOUND_EXACT};
}

static void play(Player *player, Point move) {
    record_add(&player->record, move, 0);
    player->record.header.status = (uint8_t)referee_play(&player->board, move).status;
    position_play(&player->position, move);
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

static Point random_point(Player *player, int margin) {
    int span = player->position.size - 2 * margin, x = margin + random_below(&player->seed, span);
    return point_at(x, margin + random_below(&player->seed, span));
}

/* A few stones around one point, which jumps now and then if they are to be `scattered`. */
static void place_cluster(Player *player, bool scattered) {
    Point centre = random_point(player, 2);
    int radius = 2 + random_below(&player->seed, 3);
    for (int stones = (scattered ? 1 : 3) + random_below(&player->seed, 6); stones > 0; stones--) {
        if (scattered && random_below(&player->seed, 3) == 0) centre = random_point(player, 0);
        play(player, random_legal_near(player, centre, radius, NO_POINT));
    }
}

/* As rated games begin: the centre, a stone beside it, and up to three more in widening squares. */
static void place_classic(Player *player) {
    Point centre = point_at(player->position.size / 2, player->position.size / 2);
    for (int stone = 0, count = 3 + random_below(&player->seed, 3); stone < count; stone++)
        play(player, random_legal_near(player, centre, min_int(stone, 3), NO_POINT));
}

static bool try_opening(Player *player, Engine *judge, int number, bool strict) {
    const GameTerms *terms = player->terms;
    player->position = terms->empty;
    board_setup(&player->board, &player->position);
    record_start(&player->record, number, &player->position);
    /* People also bring scattered stones, nearly empty boards and lopsided games. */
    int lot = strict || terms->is_match ? INT_MAX : random_below(&player->seed, 100);
    bool odd = lot < terms->classic_percent + SCATTERED_PERCENT;
    if (lot < terms->classic_percent) place_classic(player);
    else place_cluster(player, odd);
    if (!odd && abs(think(player, judge, terms->nodes / 8 + 1, 0).score) > BALANCED) return false;
    return !strict || abs(think(player, judge, terms->nodes, 0).score) <= WELL_BALANCED;
}

void player_open(Player *player, Engine *judge, int number, bool strict) {
    while (!try_opening(player, judge, number, strict)) continue;
    engine_new_game(judge);
}

/* A search meets many poor moves, so the evaluation should see some too. */
static Point vary(Player *player, TtEntry best) {
    Colour them = opponent_of(player->board.to_play);
    bool calm = !board_has(&player->board, them, THREAT_OPEN_FOUR) &&
                !board_has(&player->board, them, THREAT_FIVE);
    if (player->terms->is_match || !calm || score_is_decisive(best.score) ||
        random_below(&player->seed, ONE_RANDOM_MOVE_IN))
        return best.move;
    return random_legal_near(player, best.move, 2, best.move);
}

/* Games from the same opening would otherwise be the same game. */
static int nodes_for_move(Player *player) {
    int nodes = player->terms->nodes;
    return player->terms->is_match ? nodes : nodes / 2 + random_below(&player->seed, nodes);
}

void player_finish(Player *player, Engine *const by_colour[2]) {
    const GameTerms *terms = player->terms;
    bool proven[2] = {false, false};
    memset(&player->noted, 0, sizeof player->noted);
    while (player->record.header.status == STATUS_ONGOING) {
        Colour us = player->board.to_play;
        bool light = proven[us] || player->board.ply >= RECORD_TRAINING_PLIES;
        int share = light ? LIGHT_SHARE : 1;
        TtEntry best =
            think(player, by_colour[us], nodes_for_move(player) / share + 1, terms->cpu_ms / share);
        proven[us] = score_is_proven(best.score);
        record_label(&player->record, best);
        if (!light && !proven[us])
            tree_record(&player->record, &player->noted, by_colour[us], &player->position,
                        &player->board);
        play(player, vary(player, best));
    }
}
