#include "engine/nnue/nnue.h"
#include "engine/tactics/move_picker.h"
#include "tests/support/unit.h"

typedef struct {
    Score score;
    Evaluation close;
    float draw_share;
    int policy_terms[POINT_COUNT];
} Opinion;

static Board board, other_board;
static Nnue nnue, other_nnue;

static Opinion opinion_of(Nnue *state, const Board *seen) {
    Opinion opinion = {nnue_score(state, seen), nnue_evaluate(state, seen, HEAD_SECOND_STAGE),
                       .draw_share = (float)nnue_draw_share(state, seen)};
    MovePicker list = {0};
    SetCursor cursor = set_cursor(&seen->empty);
    for (Point point; (point = set_next(&cursor));) list.keys[list.count++] = point;
    nnue_add_policy(state, seen, true, list.keys, list.count);
    for (int i = 0; i < list.count; i++) {
        Point point = list.keys[i] & (POINT_COUNT - 1);
        opinion.policy_terms[point] = (list.keys[i] - point) / POINT_COUNT;
    }
    return opinion;
}

static Opinion fresh_opinion(const Position *position, const Kernels *kernels) {
    board_setup(&other_board, position);
    nnue_reset(&other_nnue, &other_board, &builtin_network, kernels);
    return opinion_of(&other_nnue, &other_board);
}

TEST(every_path_kept_up_by_moves_equals_the_portable_path_afresh) {
    static Position history[MAX_HISTORY];
    uint64_t seed = 1;
    int changes = 0, paths = 1;
    while (kernels_available(paths)) paths++;
    Score last = 0;
    for (int game = 0; game < 36; game++) {
        history[0] =
            random_position((Rule)(game % RULE_COUNT), MIN_SIZE + game / 2, game % 7, &seed);
        board_setup(&board, &history[0]);
        nnue_reset(&nnue, &board, &builtin_network, kernels_available(game % paths));
        for (int step = 0; step < 600 && board.empty_count; step++) {
            int roll = random_below(&seed, 20);
            if (roll < 3 + 5 * (game % 2) && board.ply) {
                board_undo(&board);
            } else {
                Point move = roll == 19 ? PASS : random_move(&board, &seed);
                history[board.ply + 1] = history[board.ply];
                position_play(&history[board.ply + 1], move);
                board_make(&board, move);
            }
            if (random_below(&seed, 3)) continue;
            Opinion kept = opinion_of(&nnue, &board);
            Opinion fresh = fresh_opinion(&history[board.ply], &portable_kernels);
            assert_memory_equal(&kept, &fresh, sizeof kept);
            changes += kept.score != last;
            last = kept.score;
        }
    }
    assert_true(changes > 1000);
}

static Point turned(Point point, int size, int symmetry) {
    int x = symmetry & 1 ? size - 1 - point_x(point) : point_x(point);
    int y = symmetry & 2 ? size - 1 - point_y(point) : point_y(point);
    return symmetry & 4 ? point_at(y, x) : point_at(x, y);
}

TEST(the_network_follows_the_symmetries_and_the_swap_of_colours) {
    uint64_t seed = 2;
    for (int round = 0; round < 320; round++) {
        int size = 9 + round % 13, symmetry = round % 8;
        Position position = random_position((Rule)(round / 8 % RULE_COUNT), size, 30, &seed);
        unsigned swap = position.rule != RULE_RENJU && round >= 160;
        Position image = {.size = size, .rule = position.rule, .to_play = position.to_play ^ swap};
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            SetCursor cursor = set_cursor(&position.stones[colour]);
            for (Point point; (point = set_next(&cursor));)
                set_add(&image.stones[colour ^ swap], turned(point, size, symmetry));
        }
        Opinion seen = fresh_opinion(&position, fastest_kernels());
        Opinion reflected = fresh_opinion(&image, fastest_kernels());
        assert_int_equal(seen.score, reflected.score);
        assert_memory_equal(&seen.close, &reflected.close, sizeof seen.close);
        for (int cell = 0; cell < size * size; cell++) {
            Point point = point_at(cell % size, cell / size);
            assert_int_equal(seen.policy_terms[point],
                             reflected.policy_terms[turned(point, size, symmetry)]);
        }
    }
}

TEST(points_far_from_the_stones_count_for_nothing) {
    Position small = position_after(RULE_FREESTYLE, 15, "h8i9g9"), large = small;
    large.size = MAX_SIZE;
    Score score = fresh_opinion(&small, fastest_kernels()).score;
    /* The small board's edge is beyond the windows of all but the outermost points that matter. */
    assert_in_range(abs(fresh_opinion(&large, fastest_kernels()).score - score), 0, 60);
    assert_int_equal(fresh_opinion(&large, fastest_kernels()).policy_terms[point_at(20, 17)], 0);
}

TEST(two_open_twos_beat_stones_in_the_corners) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        Position position = position_after(rule, 15, "h8a1i8o1h9a15");
        assert_true(fresh_opinion(&position, fastest_kernels()).score > SCORE_PER_LOGIT);
    }
}

TEST(every_path_hands_out_moves_in_the_same_order) {
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        MovePicker list = {.count = round};
        for (int i = 0; i < list.count; i++)
            list.keys[i] = picker_key(PASS + i, random_below(&seed, 4000) - 2000);
        for (int path = 0; kernels_available(path); path++) {
            list.kernels = kernels_available(path);
            picker_rewind(&list);
            int policy = 0;
            for (int32_t i = 0, last = INT32_MAX; i < list.count; i++) {
                Point move = picker_next(&list, &policy);
                assert_int_equal(list.keys[move - PASS], picker_key(move, policy));
                assert_true(list.keys[move - PASS] < last);
                last = list.keys[move - PASS];
            }
            assert_int_equal(picker_next(&list, &policy), NO_POINT);
        }
    }
}

static void expect_half_range(const Features *features, int count) {
    const int8_t *weights = (const int8_t *)features;
    for (size_t i = 0; i < (size_t)count * sizeof *features; i++)
        assert_in_range(weights[i] + 64, 0, 127);
}

TEST(the_weights_are_within_the_kernels_range) {
    expect_half_range(builtin_network.windows, LINE_KINDS * WINDOW_ROWS);
    for (int set = 0; set < WEIGHT_SETS; set++)
        expect_half_range(builtin_network.patterns[set], PATTERN_COUNT);
    expect_half_range(*builtin_network.convolutions->points,
                      CONVOLUTIONS * (int)(sizeof(LineConvolution) / sizeof(Features)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_kept_up_by_moves_equals_the_portable_path_afresh),
        cmocka_unit_test(the_network_follows_the_symmetries_and_the_swap_of_colours),
        cmocka_unit_test(points_far_from_the_stones_count_for_nothing),
        cmocka_unit_test(two_open_twos_beat_stones_in_the_corners),
        cmocka_unit_test(every_path_hands_out_moves_in_the_same_order),
        cmocka_unit_test(the_weights_are_within_the_kernels_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
