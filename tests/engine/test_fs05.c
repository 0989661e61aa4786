#include "engine/board/referee.h"
#include "engine/fs05/move.h"
#include "tests/support/unit.h"

static Board board;
static Grids grids, other;

static void compute(const Position *position, Grids *into) {
    board_setup(&board, position);
    grids_compute(&board, into);
}

static Point mapped(Point point, int symmetry, int size) {
    int x = symmetry & 1 ? size - 1 - point_x(point) : point_x(point);
    int y = symmetry & 2 ? size - 1 - point_y(point) : point_y(point);
    return symmetry & 4 ? point_at(y, x) : point_at(x, y);
}

static void expect_image(const Position *position, int symmetry, int swap) {
    int size = position->size;
    Position image = {.size = size,
                      .rule = position->rule,
                      .to_play = (Colour)(position->to_play ^ (unsigned)swap)};
    for (int colour = 0; colour < 2; colour++) {
        SetCursor cursor = set_cursor(&position->stones[colour]);
        for (Point point; (point = set_next(&cursor));)
            set_add(&image.stones[colour ^ swap], mapped(point, symmetry, size));
    }
    compute(&image, &other);
    for (int colour = 0; colour < 2; colour++) {
        const SideGrids *side = &grids.side[colour], *twin = &other.side[colour ^ swap];
        assert_memory_equal(side->counts, twin->counts, sizeof side->counts);
        assert_int_equal(side->max_spoil, twin->max_spoil);
        for (int i = 0; i < GRID_KINDS * size * size; i++) {
            Point point = point_at(i % size, i / size % size);
            int kind = i / size / size;
            assert_int_equal(side->grid[kind][point],
                             twin->grid[kind][mapped(point, symmetry, size)]);
        }
    }
}

TEST(grids_follow_the_symmetries_and_the_swap_of_colours) {
    uint64_t seed = 5;
    for (int round = 0; round < 288; round++) {
        Rule rule = (Rule)(round % RULE_COUNT);
        Position position = random_position(rule, MIN_SIZE + round / 4 % 18, 8 + round % 45, &seed);
        compute(&position, &grids);
        for (int symmetry = 0; symmetry < 8; symmetry++)
            for (int swap = 0; swap < (rule == RULE_RENJU ? 1 : 2); swap++)
                expect_image(&position, symmetry, swap);
    }
}

static Fs05Choice choose(const Position *position, uint64_t seed) {
    compute(position, &grids);
    PointSet legal = referee_legal_moves(&board);
    Fs05Choice choice = fs05_choose(&board, &grids, &legal, seed);
    assert_true(set_has(&legal, choice.move));
    return choice;
}

TEST(each_reason_gives_its_move) {
    static const struct {
        const char *moves, *move;
        Reason reason;
    } cases[] = {
        {"", "h8", REASON_OPENING},
        {"a5", "h8", REASON_OPENING},
        {"h8g8i8a1j8a2k8a3o1a4", "l8", REASON_FIVE},
        {"h8g8i8a1j8a2k8", "l8", REASON_BLOCK_FIVE},
        {"e8d8f8a15g8c15h6e15h7g15", "h8", REASON_ATTACK},
        {"h8a1i8a15j8o1l9", "k8", REASON_BLOCK_THREE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Position position = position_after(RULE_FREESTYLE, 15, cases[i].moves);
        Fs05Choice choice = choose(&position, 0);
        assert_int_equal(choice.move, named(cases[i].move, 15));
        assert_int_equal(choice.reason, cases[i].reason);
    }
}

TEST(more_delay_plays_the_defence_and_every_reason_occurs) {
    uint64_t seed = 6;
    unsigned reasons = 0;
    for (int round = 0; round < 2000; round++) {
        Position position = random_position((Rule)(round % RULE_COUNT), 15, round % 30, &seed);
        Fs05Choice choice = choose(&position, 0);
        reasons |= 1U << choice.reason;
        Point defence = delay_defence(&board, &grids).square;
        if (defence && choice.reason >= REASON_MORE_DELAY) assert_int_equal(choice.move, defence);
    }
    assert_int_equal(reasons, (1 << (REASON_QUIET + 1)) - 1);
}

TEST(the_seed_breaks_ties) {
    Position position = position_after(RULE_FREESTYLE, 15, "h8");
    int differing = 0;
    for (uint64_t seed = 1; seed < 20; seed++)
        differing += choose(&position, seed).move != choose(&position, 0).move;
    assert_true(differing > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_follow_the_symmetries_and_the_swap_of_colours),
        cmocka_unit_test(each_reason_gives_its_move),
        cmocka_unit_test(more_delay_plays_the_defence_and_every_reason_occurs),
        cmocka_unit_test(the_seed_breaks_ties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
