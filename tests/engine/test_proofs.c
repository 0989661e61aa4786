/* No false mate: every claimed win is checked against every defence, by the plain rules. The
 * engine's board only suggests the attacker's moves, so a fault in it cannot pass a false claim. */
#include "engine/board/referee.h"
#include "engine/search/level.h"
#include "engine/solver/solver.h"
#include "tests/support/plain.h"
#include "tests/support/unit.h"

enum { LONGEST_QUIET_CHECK = 9 };
#define ANY_MOVE THREAT_NONE

static Board board;

typedef struct {
    const Point *moves;
    int length;
    Threat weakest; /* the attacker tries no lesser move, unless it blocks or follows the line */
} Hint;

static bool attacker_wins(const Position *position, int plies, Hint hint);
static bool defender_loses(const Position *position, int plies, Hint hint);

static bool after(const Position *position, Point move, int plies, Hint hint,
                  bool (*holds)(const Position *, int, Hint)) {
    Position next = *position;
    position_play(&next, move);
    bool on_line = hint.length > 0 && hint.moves[0] == move;
    board_make(&board, move);
    bool result = holds(&next, plies - 1,
                        (Hint){hint.moves + on_line, on_line ? hint.length - 1 : 0, hint.weakest});
    board_undo(&board);
    return result;
}

static bool defender_loses(const Position *position, int plies, Hint hint) {
    bool can_move = false;
    for (int i = 0; i < 2 * POINT_COUNT; i++) {
        /* The likely refutations first, to fail fast. */
        Point move = i % POINT_COUNT;
        if (!plain_is_empty(position, move)) continue;
        if ((board_threat(&board, move, opponent_of(position->to_play)) >= THREAT_FOUR_THREE) !=
            (i < POINT_COUNT))
            continue;
        if (!plain_allows(position, move, position->to_play)) continue;
        if (plain_wins(position, move, position->to_play) ||
            !after(position, move, plies, hint, attacker_wins))
            return false;
        can_move = true;
    }
    return can_move;
}

static bool wins_with(const Position *position, Point move, int plies, Hint hint) {
    if (!plain_allows(position, move, position->to_play)) return false;
    return plain_wins(position, move, position->to_play) ||
           (plies >= 3 && after(position, move, plies, hint, defender_loses));
}

static bool wins_within(const Position *position, int plies, Hint hint) {
    Colour us = position->to_play;
    int weakest = max_int((int)hint.weakest, plies < 3   ? THREAT_FIVE
                                             : plies < 5 ? THREAT_FOUR
                                                         : ANY_MOVE);
    bool must_block = board_has(&board, opponent_of(us), THREAT_FIVE);
    PointSet empty = board.empty;
    for (int threat = THREAT_FIVE; threat >= (must_block ? ANY_MOVE : weakest); threat--) {
        SetCursor cursor = set_cursor(&empty);
        for (Point move; (move = set_next(&cursor));)
            if ((int)board_threat(&board, move, us) == threat &&
                wins_with(position, move, plies, hint))
                return true;
    }
    return false;
}

static bool attacker_wins(const Position *position, int plies, Hint hint) {
    if (plies >= 1 && hint.length > 0 && wins_with(position, hint.moves[0], plies, hint))
        return true;
    for (int within = 1; within <= plies; within += 2)
        if (wins_within(position, within, hint)) return true;
    return false;
}

static Position tactical_position(int round, uint64_t *seed) {
    Position position =
        random_position((Rule)(round % RULE_COUNT), 7 + round / 4 % 3, 8 + round % 17, seed);
    board_setup(&board, &position);
    return position;
}

static const SolveResult *solve(const Position *position, SolveMode mode) {
    static SolveResult result;
    SolveTask task = {.network = &builtin_network,
                      .kernels = fastest_kernels(),
                      .position = *position,
                      .mode = mode,
                      .deadline = INFINITY,
                      .nodes = 6000,
                      .memory_bytes = 1 << 18};
    Solver *solver = solver_begin(&task, &result);
    assert_non_null(solver);
    solver_finish(solver);
    return &result;
}

static PointSet fives_of(const Position *position, Colour colour) {
    PointSet fives = {0};
    for (Point point = 0; point < POINT_COUNT; point++)
        if (plain_is_empty(position, point) && plain_wins(position, point, colour) &&
            plain_allows(position, point, opponent_of(colour)))
            set_add(&fives, point);
    return fives;
}

/* `mate` is negative if the first move is the loser's, which a search may have been told to make.
 */
static void expect_whole_line(Position position, const Point *line, int length, int mate) {
    assert_int_equal(length % 2, mate > 0);
    assert_in_range(length, 1, abs(mate));
    for (int i = 0; i < length; i++) {
        assert_true(plain_is_empty(&position, line[i]));
        assert_true(plain_allows(&position, line[i], position.to_play));
        assert_int_equal(plain_wins(&position, line[i], position.to_play), i == length - 1);
        if (i > 0 && (length - i) % 2 == 0 && !rule_is_caro(position.rule)) {
            PointSet blocks = fives_of(&position, opponent_of(position.to_play));
            assert_true(set_is_empty(&blocks) || set_has(&blocks, line[i]));
        }
        position_play(&position, line[i]);
    }
}

TEST(the_solver_claims_only_real_wins_and_misses_no_short_one) {
    uint64_t seed = 12;
    int deep_wins[2] = {0}, nones = 0;
    for (int round = 0; round < 1400; round++) {
        Position position = tactical_position(round, &seed);
        SolveMode mode = round % 3 ? SOLVE_FOURS_AND_THREES : SOLVE_FOURS;
        const Solution *own = &solve(&position, mode)->own;
        Hint hint = {own->line, own->length, mode == SOLVE_FOURS ? THREAT_FOUR : THREAT_THREE};
        if (own->result == SOLVED_WIN) {
            expect_whole_line(position, own->line, own->length, own->plies);
            if (mode != SOLVE_FOURS && own->plies > LONGEST_QUIET_CHECK) continue;
            assert_true(wins_with(&position, own->line[0], own->plies, hint));
            deep_wins[mode] += own->plies >= 5;
        } else if (own->result == SOLVED_NONE &&
                   !board_has(&board, opponent_of(position.to_play), THREAT_FIVE)) {
            assert_false(attacker_wins(&position, 5, hint));
            nones++;
        }
    }
    assert_true(deep_wins[SOLVE_FOURS] > 15 && deep_wins[SOLVE_FOURS_AND_THREES] > 50 &&
                nones > 100);
}

TEST(a_threat_is_stopped_by_its_defences_and_by_nothing_else) {
    uint64_t seed = 13;
    int threats = 0;
    for (int round = 0; round < 160; round++) {
        Position position = tactical_position(round, &seed);
        SolveResult result = *solve(&position, SOLVE_FOURS);
        if (result.threat.result != SOLVED_WIN || !set_is_empty(&result.undecided)) continue;
        threats++;
        PointSet legal = referee_legal_moves(&board);
        SetCursor cursor = set_cursor(&legal);
        for (Point move; (move = set_next(&cursor));) {
            Position next = position;
            position_play(&next, move);
            bool stopped = plain_wins(&position, move, position.to_play) ||
                           solve(&next, SOLVE_FOURS)->own.result != SOLVED_WIN;
            assert_int_equal(set_has(&result.defences, move), stopped);
        }
    }
    assert_true(threats > 30);
}

TEST(the_search_claims_only_real_mates) {
    static SearchResult result;
    uint64_t seed = 14;
    int wins = 0, losses = 0;
    for (int round = 0; round < 1400; round++) {
        Position position = tactical_position(round, &seed);
        TranspositionTable table;
        assert_true(tt_create(&table, 1 << 18));
        SearchTask task = search_task(&position);
        task.limits.nodes = UINT64_C(30) << round % 9;
        task.table = &table;
        task.lines = 1 + round % 5 / 4;
        task.threads = round % 11 < 7 ? 1 : 3;
        assert_true(round % 7 ? search_run(&task, &result)
                              : level_search(&task, 1 + round % MAX_LEVEL, seed, &result));
        tt_destroy(&table);
        const SearchLine *best = &result.lines[0];
        int mate = score_mate(best->score);
        Hint hint = {best->moves, best->length, ANY_MOVE};
        if (mate) expect_whole_line(position, best->moves, best->length, mate);
        if (!mate || abs(mate) > LONGEST_QUIET_CHECK - 2) continue;
        assert_true(mate > 0 ? wins_with(&position, best->moves[0], mate, hint)
                             : defender_loses(&position, -mate, hint));
        wins += mate >= 5;
        losses += mate <= -4;
    }
    assert_true(wins > 50 && losses > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_claims_only_real_wins_and_misses_no_short_one),
        cmocka_unit_test(a_threat_is_stopped_by_its_defences_and_by_nothing_else),
        cmocka_unit_test(the_search_claims_only_real_mates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
