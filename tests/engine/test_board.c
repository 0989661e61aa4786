#include "engine/board/referee.h"
#include "engine/board/threats.h"
#include "tests/support/plain.h"
#include "tests/support/unit.h"

static Board board, fresh;

static void expect_as_if_fresh(const Position *position) {
    board_setup(&fresh, position);
    assert_memory_equal(&board, &fresh, offsetof(Board, ply));
}

static int expect_plain_shapes(const Position *position) {
    int fouls = 0;
    SetCursor cursor = set_cursor(&board.empty);
    for (Point point; (point = set_next(&cursor));) {
        for (int i = 0; i < 2 * DIRECTIONS; i++) {
            Shape shape = board_shape(&board, point, (Colour)(i % 2), i / 2);
            if (shape < SHAPE_CLOSED_THREE) shape = SHAPE_DEAD;
            if (shape == SHAPE_WIDE_THREE) shape = SHAPE_THREE;
            assert_int_equal(shape, plain_shape(position, point, (Colour)(i % 2), i / 2));
        }
        assert_int_equal(set_has(&board.threats.hot, point),
                         board_threat(&board, point, BLACK) >= THREAT_THREE ||
                             board_threat(&board, point, WHITE) >= THREAT_THREE);
        Foul foul = plain_foul(position, point);
        assert_int_equal(renju_foul(&board, point), foul);
        assert_int_equal(board_allows(&board, point, BLACK), foul == FOUL_NONE);
        fouls += foul != FOUL_NONE;
    }
    return fouls;
}

TEST(make_and_undo_agree_with_the_plain_twin) {
    static Position history[MAX_HISTORY];
    uint64_t seed = 1;
    int fouls = 0;
    for (int game = 0; game < 36; game++) {
        history[0] = (Position){.size = MIN_SIZE + game / 2, .rule = (Rule)(game % RULE_COUNT)};
        board_setup(&board, &history[0]);
        for (int step = 0; step < 400 && board.empty_count; step++) {
            int roll = random_below(&seed, 20);
            if (roll < 5 && board.ply) {
                board_undo(&board);
            } else {
                Point move = roll == 5 ? PASS : random_move(&board, &seed);
                history[board.ply + 1] = history[board.ply];
                position_play(&history[board.ply + 1], move);
                board_make(&board, move);
            }
            if (step % 3 == 0) expect_as_if_fresh(&history[board.ply]);
            if (step % 60 == 59) fouls += expect_plain_shapes(&history[board.ply]);
        }
    }
    assert_true(fouls > 20);
}

TEST(forbidden_points_agree_where_black_is_dense) {
    uint64_t seed = 2;
    int fouls = 0;
    for (int round = 0; round < 150; round++) {
        Position position = {.size = 11, .rule = RULE_RENJU};
        for (int i = 0; i < 11 * 11; i++) {
            int roll = random_below(&seed, 100);
            if (roll < 26) set_add(&position.stones[roll < 3], point_at(i % 11, i / 11));
        }
        board_setup(&board, &position);
        fouls += expect_plain_shapes(&position);
    }
    assert_true(fouls > 300);
}

TEST(stoppers_are_exactly_the_points_that_end_the_threat) {
    uint64_t seed = 3;
    int threats = 0;
    for (int round = 0; round < 1200; round++) {
        Position position = random_position((Rule)(round % RULE_COUNT), 9, 10 + round % 25, &seed);
        Threat threat = round % 3 ? THREAT_OPEN_FOUR : THREAT_FIVE;
        Colour attacker = opponent_of(position.to_play);
        PointSet stoppers;
        board_setup(&board, &position);
        if (!threats_stoppers(&board, attacker, threat, &stoppers) ||
            threats_depend_on_fouls(&board, attacker) ||
            (threat != THREAT_FIVE && board_has(&board, attacker, THREAT_FIVE)))
            continue;
        threats++;
        SetCursor cursor = set_cursor(&board.empty);
        for (Point point; (point = set_next(&cursor));) {
            board_make(&board, point);
            bool stopped = threats_find(&board, attacker, threat) == NO_POINT;
            board_undo(&board);
            /* In renju a stopper may also lift the ban from another of Black's points. */
            if (stopped || !board_restricts(&board, attacker))
                assert_int_equal(set_has(&stoppers, point), stopped);
        }
    }
    assert_true(threats > 200);
}

TEST(the_referee_ends_games_as_the_plain_rules_do) {
    uint64_t seed = 4;
    for (int game = 0; game < 400; game++) {
        Position position = {.size = 5 + game % 7, .rule = (Rule)(game % RULE_COUNT)};
        board_setup(&board, &position);
        for (Status status = STATUS_ONGOING; status == STATUS_ONGOING;) {
            Point move = random_move(&board, &seed);
            Colour mover = position.to_play;
            bool wins = plain_wins(&position, move, mover),
                 legal = plain_allows(&position, move, mover);
            Outcome outcome = referee_play(&board, move);
            position_play(&position, move);
            status = outcome.status;
            assert_int_equal(status == status_won_by(mover), wins);
            assert_int_equal(status == status_won_by(opponent_of(mover)), !legal);
            assert_int_equal(outcome.line_length >= 5, wins);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(make_and_undo_agree_with_the_plain_twin),
        cmocka_unit_test(forbidden_points_agree_where_black_is_dense),
        cmocka_unit_test(stoppers_are_exactly_the_points_that_end_the_threat),
        cmocka_unit_test(the_referee_ends_games_as_the_plain_rules_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
