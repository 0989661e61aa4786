/* The reasons for blamed moves, held to the plain referee, and to the solver where a win is long.
 */
#include "api/names.h"
#include "api/reports/reason_text.h"
#include "engine/analysis/judgement.h"
#include "engine/analysis/reason.h"
#include "engine/engine.h"
#include "tests/support/plain.h"
#include "tests/support/unit.h"

enum { SIZE = 15, BLAMES = 1000, REVIEW_NODES = 100, OPENING_STONES = 3, MOST_PLIES = 60 };

static Engine *engine;

static Position after_move(Position position, Point move) {
    position_play(&position, move);
    return position;
}

/* These judge a move of the side to play. */
typedef bool Makes(const Position *position, Point move);

static bool is_legal(const Position *position, Point move) {
    return plain_allows(position, move, position->to_play);
}

static bool makes_five(const Position *position, Point move) {
    return plain_wins(position, move, position->to_play);
}

static Point find(const Position *position, Makes *makes) {
    for (int y = 0; y < position->size; y++)
        for (int x = 0; x < position->size; x++) {
            Point move = point_at(x, y);
            if (plain_is_empty(position, move) && makes(position, move) && is_legal(position, move))
                return move;
        }
    return NO_POINT;
}

static bool can_after(const Position *position, Point move, Makes *makes) {
    Position next = after_move(*position, move);
    return find(&next, makes);
}

/* Of the mover's stones, in an unbroken row through the point, or else within four of it. */
static int stones_along(const Position *position, Point point, int direction, bool is_unbroken) {
    int count = 0;
    for (int sign = -1; sign <= 1; sign += 2)
        for (int distance = 1; distance <= 4; distance++) {
            bool is_ours = set_has(&position->stones[position->to_play],
                                   point + sign * distance * direction_step(direction));
            if (!is_ours && is_unbroken) break;
            count += is_ours;
        }
    return count;
}

static bool is_open_four_along(const Position *position, Point move, int direction) {
    return stones_along(position, move, direction, true) == 3 &&
           plain_shape(position, move, position->to_play, direction) == SHAPE_OPEN_FOUR;
}

static bool makes_open_four(const Position *position, Point move) {
    for (int d = 0; d < DIRECTIONS; d++)
        if (is_open_four_along(position, move, d)) return !makes_five(position, move);
    return false;
}

static int fours_of(const Position *position, Point move) {
    int fours = 0;
    for (int d = 0; d < DIRECTIONS; d++) {
        if (stones_along(position, move, d, false) < 3) continue;
        Shape shape = plain_shape(position, move, position->to_play, d);
        fours += shape_is_four(shape) +
                 (shape == SHAPE_OPEN_FOUR && !is_open_four_along(position, move, d));
    }
    return fours;
}

static int threes_of(const Position *position, Point move) {
    int threes = 0;
    for (int d = 0; d < DIRECTIONS; d++) {
        if (stones_along(position, move, d, false) < 2 ||
            plain_shape(position, move, position->to_play, d) != SHAPE_THREE)
            continue;
        Position again = after_move(after_move(*position, move), PASS);
        bool is_real = false;
        for (int distance = -3; distance <= 3; distance++) {
            Point next = move + distance * direction_step(d);
            is_real |= plain_is_empty(&again, next) && is_open_four_along(&again, next, d) &&
                       !makes_five(&again, next) && is_legal(&again, next);
        }
        threes += is_real;
    }
    return threes;
}

/* Whether the move is a four, and every legal reply leaves a five, or a move that `wins`. */
static bool is_winning_four(const Position *position, Point move, Makes *wins) {
    if (!fours_of(position, move)) return false;
    Position next = after_move(*position, move);
    if (find(&next, makes_five)) return false;
    for (int d = 0; d < DIRECTIONS; d++)
        for (int distance = -REACH; distance <= REACH; distance++) {
            Point block = move + distance * direction_step(d);
            if (is_legal(&next, block) && !can_after(&next, block, makes_five) &&
                !(wins && can_after(&next, block, wins)))
                return false;
        }
    return true;
}

static bool wins_at_once(const Position *position, Point move) {
    return is_winning_four(position, move, NULL);
}

static bool wins_by_open_four(const Position *position, Point move) {
    return makes_open_four(position, move) && wins_at_once(position, move);
}

static bool wins_by_double_four(const Position *position, Point move) {
    return fours_of(position, move) > 1 && wins_at_once(position, move);
}

static bool plainly_wins_by_four_three(const Position *position, Point move) {
    return fours_of(position, move) && threes_of(position, move) &&
           is_winning_four(position, move, wins_by_open_four);
}

static bool wins_by_foul_trap(const Position *position, Point move) {
    return fours_of(position, move) == 1 && !makes_open_four(position, move) &&
           wins_at_once(position, move);
}

static bool solver_wins(const Position *position, SolveMode mode, int plies) {
    static SolveAnswer answer;
    SolveQuestion question = {*position, .mode = mode, .ignores_threat = true};
    for (int64_t nodes = 1000; nodes <= 1000000; nodes *= 10) {
        question.limits = (Limits){.nodes = nodes, .depth = min_int(plies, MAX_DEPTH)};
        assert_int_equal(engine_solve(engine, &question, NULL, &answer), ANSWERED);
        if (answer.findings.stopped_by != STOP_NODES || answer.findings.own.result) break;
    }
    return answer.findings.own.result == SOLVED_WIN;
}

/* The first kind that the referee can see alone, or BLAME_POSITIONAL. */
static BlameKind plain_kind(const Position *before, Point move, const Verdict *verdict) {
    Position after = after_move(*before, move), passed = after_move(*before, PASS);
    bool is_stone = move != PASS, faced_four = find(&passed, makes_five);
    if (is_stone && !is_legal(before, move)) return BLAME_FOUL;
    if (find(before, makes_five)) return BLAME_MISSED_FIVE;
    if (!faced_four && find(before, makes_open_four) && !(is_stone && wins_at_once(before, move)))
        return BLAME_MISSED_OPEN_FOUR;
    if (verdict->judgement == JUDGED_MISSED_WIN) return BLAME_MISSED_WIN;
    if (faced_four && find(&after, makes_five)) return BLAME_IGNORED_FOUR;
    if (find(&passed, makes_open_four) && find(&after, makes_open_four) &&
        !(is_stone && fours_of(before, move)))
        return BLAME_IGNORED_THREE;
    Makes *threat = faced_four ? makes_five : makes_open_four;
    if (find(&passed, threat) && !find(&after, threat) &&
        !can_after(before, verdict->best.moves[0], threat))
        return BLAME_WRONG_DEFENCE;
    if (find(&after, wins_by_double_four)) return BLAME_ALLOWED_DOUBLE_FOUR;
    if (find(&after, plainly_wins_by_four_three)) return BLAME_ALLOWED_FOUR_THREE;
    if (find(&after, wins_by_foul_trap)) return BLAME_ALLOWED_FOUL_TRAP;
    if (is_stone && (fours_of(before, move) || threes_of(before, move))) return BLAME_WASTED_THREAT;
    return BLAME_POSITIONAL;
}

/* Returns whether it ends in a five of the side that starts it. */
static bool check_line(Position position, const SearchLine *line, bool is_all_fours) {
    for (int i = 0; i < line->length; i++) {
        Point move = line->moves[i];
        assert_true(is_legal(&position, move));
        if (makes_five(&position, move)) {
            assert_int_equal(i, line->length - 1);
            return i % 2 == 0;
        }
        if (is_all_fours && i % 2 == 0) assert_true(fours_of(&position, move));
        position_play(&position, move);
    }
    return false;
}

/* The reason's points from `first` on are `colour`'s stones, and enough to make its threat. */
static void check_stones(const Position *position, const BlameReason *reason, int first,
                         Colour colour, Makes *makes) {
    Position shown = *position;
    shown.to_play = colour;
    set_clear(&shown.stones[colour]);
    for (int i = first; i < reason->point_count; i++) {
        assert_true(set_has(&position->stones[colour], reason->points[i]));
        set_add(&shown.stones[colour], reason->points[i]);
    }
    assert_true(makes(&shown, reason->points[0]));
}

static bool is_foul(const Position *position, Point move) { return !is_legal(position, move); }
static bool makes_four(const Position *position, Point move) { return fours_of(position, move); }
static bool makes_three(const Position *position, Point move) { return threes_of(position, move); }
static bool makes_two_fours(const Position *position, Point move) {
    return fours_of(position, move) > 1;
}
static bool makes_four_three(const Position *position, Point move) {
    return fours_of(position, move) && threes_of(position, move);
}
static bool makes_two_threes(const Position *position, Point move) {
    return !fours_of(position, move) && threes_of(position, move) > 1;
}

static void check_points(const Position *before, Point move, const Verdict *verdict) {
    static Makes *const made_at_the_first_point[BLAME_KIND_COUNT] = {
        [BLAME_FOUL] = is_foul,
        [BLAME_MISSED_FIVE] = makes_five,
        [BLAME_MISSED_OPEN_FOUR] = makes_open_four,
        [BLAME_IGNORED_FOUR] = makes_five,
        [BLAME_IGNORED_THREE] = makes_open_four,
        [BLAME_ALLOWED_DOUBLE_FOUR] = makes_two_fours,
        [BLAME_ALLOWED_FOUR_THREE] = makes_four_three,
        [BLAME_ALLOWED_DOUBLE_THREE] = makes_two_threes,
    };
    const BlameReason *reason = &verdict->reason;
    BlameKind kind = reason->kind;
    Position after = after_move(*before, move);
    Point key = reason->points[0];
    assert_in_range(reason->point_count, 1, MAX_REASON_POINTS);
    Makes *makes = made_at_the_first_point[kind];
    if (kind == BLAME_WASTED_THREAT) makes = reason->is_about_a_four ? makes_four : makes_three;
    bool is_the_reply = kind >= BLAME_IGNORED_FOUR && kind < BLAME_POSITIONAL &&
                        kind != BLAME_WASTED_THREAT && kind != BLAME_WRONG_DEFENCE;
    const Position *position = is_the_reply ? &after : before;
    if (makes) {
        assert_true(makes(position, key));
        check_stones(position, reason, 1, position->to_play, makes);
    }
    if (kind == BLAME_ALLOWED_FOUL_TRAP) {
        Position trapped = after_move(after, key);
        assert_true(wins_by_foul_trap(&after, key) &&
                    plain_wins(&trapped, reason->points[1], WHITE));
        assert_int_equal(plain_foul(&trapped, reason->points[1]), reason->foul);
        check_stones(&after, reason, 2, WHITE, makes_four);
    }
    if (kind == BLAME_FOUL) assert_int_equal(plain_foul(before, move), reason->foul);
    if (kind == BLAME_WRONG_DEFENCE)
        assert_int_equal(reason->is_about_a_four, can_after(before, PASS, makes_five));
    if (is_the_reply) {
        assert_int_equal(key, verdict->refutation.moves[0]);
        assert_true(score_mate(verdict->refutation.score) > 0);
    } else if (kind == BLAME_FOUL || kind == BLAME_WASTED_THREAT) {
        assert_int_equal(key, move);
    } else if (!makes) {
        assert_int_equal(key, verdict->best.moves[0]);
    }
}

static void check_sentence(const Verdict *verdict, Point move, int size) {
    Buffer text = {0};
    reason_describe(&text, verdict, move, size);
    buffer_append(&text, "", 1);
    assert_non_null(strstr(text.data, point_name(move, size).text));
    assert_non_null(strstr(text.data, point_name(verdict->reason.points[0], size).text));
    assert_ptr_equal(strpbrk(text.data, ".\n"), text.data + text.length - 2);
    buffer_free(&text);
}

static void check_reason(const Position *before, Point move, const Verdict *verdict) {
    BlameKind kind = verdict->reason.kind, plain = plain_kind(before, move, verdict);
    Position after = after_move(*before, move);
    const SearchLine *line = &verdict->refutation;
    int mate = score_mate(line->score);
    bool is_by_fours = kind == BLAME_ALLOWED_WIN_BY_FOURS;
    if (is_by_fours || kind == BLAME_ALLOWED_FOUR_THREE || kind == BLAME_ALLOWED_DOUBLE_THREE ||
        kind == BLAME_ALLOWED_WIN_BY_THREES) {
        assert_true(kind <= plain);
        assert_true(solver_wins(&after, is_by_fours ? SOLVE_FOURS : SOLVE_FOURS_AND_THREES, mate));
    } else if (kind == BLAME_ALLOWED_FORCED_WIN) {
        assert_int_equal(plain, BLAME_POSITIONAL);
        assert_true(solver_wins(&after, SOLVE_ANY, mate));
    } else {
        assert_string_equal(blame_names[kind], blame_names[plain]);
    }
    if (kind > BLAME_ALLOWED_WIN_BY_FOURS) assert_false(solver_wins(&after, SOLVE_FOURS, 15));
    if (kind == BLAME_MISSED_WIN) assert_true(check_line(*before, &verdict->best, false));
    assert_int_equal(line->length == 0, kind == BLAME_FOUL);
    bool ends_in_five = check_line(after, line, is_by_fours);
    if (mate > 0) assert_true(ends_in_five && line->length <= mate);
    check_points(before, move, verdict);
    check_sentence(verdict, move, before->size);
}

/* Now and then a player passes, or plays at random, as beginners do and the levels do not. */
static void play_game(Game *game, Rule rule, int level, uint64_t *seed) {
    static MoveAnswer answer;
    static Board board;
    *game = (Game){.start = random_position(rule, SIZE, OPENING_STONES, seed)};
    while (game_replay(game).fault == REPLAY_LEGAL && game->outcome.status == STATUS_ONGOING &&
           game->move_count < MOST_PLIES) {
        MoveQuestion question = {game->position, .level = level, .skips_rates = true,
                                 .seed = random_below(seed, 1 << 20)};
        assert_int_equal(engine_move(engine, &question, NULL, &answer), ANSWERED);
        board_setup(&board, &game->position);
        int whim = random_below(seed, 100);
        game->moves[game->move_count++] = whim == 0  ? PASS
                                          : whim < 3 ? random_move(&board, seed)
                                                     : answer.move;
    }
}

TEST(the_plain_referee_confirms_the_reasons_in_weak_games) {
    static Game game;
    int counts[BLAME_KIND_COUNT] = {0}, total = 0;
    uint64_t seed = 1;
    for (int number = 0; total < BLAMES; number++) {
        assert_true(number < BLAMES);
        play_game(&game, (Rule)(number % RULE_COUNT), 1 + number % 4, &seed);
        ReviewQuestion question = {&game, .limits.nodes = REVIEW_NODES};
        ReviewAnswer review;
        assert_int_equal(engine_review(engine, &question, NULL, &review), ANSWERED);
        Position position = game.start;
        for (int i = 0; i < game.move_count; position_play(&position, game.moves[i++])) {
            const Verdict *verdict = &review.verdicts[i];
            if (!judgement_blames(verdict->judgement)) {
                assert_true(verdict->reason.kind == BLAME_NONE && !verdict->refutation.length);
                continue;
            }
            check_reason(&position, game.moves[i], verdict);
            counts[verdict->reason.kind]++;
            total++;
        }
        review_answer_free(&review);
    }
    for (BlameKind kind = BLAME_FOUL; kind < BLAME_KIND_COUNT; kind++)
        print_message("%5d %s\n", counts[kind], blame_names[kind]);
    /* The other kinds have positions below. */
    assert_true(counts[BLAME_MISSED_WIN] && counts[BLAME_ALLOWED_WIN_BY_FOURS] &&
                counts[BLAME_ALLOWED_WIN_BY_THREES]);
}

typedef struct {
    Rule rule;
    const char *black, *white;
    Colour player;
    const char *move, *best;
    BlameKind kind;
} Case;

static PointSet stones_named(const char *names) {
    PointSet stones = {0};
    for (const char *name = names; name; name = strchr(name + 1, ' '))
        set_add(&stones, named(name + (*name == ' '), SIZE));
    return stones;
}

/* As if a review had called the move a blunder, and expected that line, or else a corner. */
static Verdict explain(const Case *example, const SearchLine *expected, Limiter *limiter,
                       Stage stages[2]) {
    stages[0] = (Stage){{SIZE, example->rule, example->player,
                         .stones = {stones_named(example->black), stones_named(example->white)}},
                        .move = example->move ? named(example->move, SIZE) : PASS};
    stages[1] = (Stage){after_move(stages[0].position, stages[0].move),
                        .best = {.length = 1, .moves = {PASS}},
                        .other = {.length = 1, .moves = {named("o15", SIZE)}}};
    if (expected) stages[1].best = *expected;
    Verdict verdict = {example->player, JUDGED_BLUNDER,
                       .best = {.length = 1, .moves = {named(example->best, SIZE)}}};
    assert_true(reason_find(engine, stages, (Symmetry){SIZE, 0}, limiter, &verdict));
    return verdict;
}

TEST(each_kind_keeps_to_the_rules) {
    static const Case examples[] = {
        {RULE_RENJU, "h8 i8 j9 j10", "a3", BLACK, "j8", "g8", BLAME_FOUL},
        {RULE_RENJU, "d8 e8 f8 h8 i8", "a3", BLACK, "g8", "g9", BLAME_FOUL},
        {RULE_RENJU, "d8 f8 h8 j8", "a3", BLACK, "g8", "g9", BLAME_FOUL},
        /* An overline is a five in freestyle only. */
        {RULE_FREESTYLE, "d8 e8 f8 h8 i8", "c8", BLACK, "a1", "g8", BLAME_MISSED_FIVE},
        {RULE_STANDARD, "d8 e8 f8 h8 i8", "c8", BLACK, "a1", "g9", BLAME_POSITIONAL},
        {RULE_STANDARD, "h8 i8 j8", "a3", BLACK, NULL, "g8", BLAME_MISSED_OPEN_FOUR},
        /* The open four would have come too late. */
        {RULE_STANDARD, "h8 i8 j8", "a3 a4 a5 a6", BLACK, "g8", "a7", BLAME_IGNORED_FOUR},
        {RULE_FREESTYLE, "c8 i8", "d8 e8 f8 g8", BLACK, "a1", "h8", BLAME_IGNORED_FOUR},
        {RULE_CARO, "c8 i8", "d8 e8 f8 g8", BLACK, "a1", "h9", BLAME_POSITIONAL},
        {RULE_CARO, "c8", "d8 e8 f8 g8", BLACK, "i8", "h8", BLAME_WRONG_DEFENCE},
        {RULE_FREESTYLE, "a3", "h8 i8 j8", BLACK, "f8", "g8", BLAME_IGNORED_THREE},
        {RULE_FREESTYLE, "a3", "h8 i8 j8", BLACK, "k8", "g8", BLAME_WRONG_DEFENCE},
        /* A four puts a three off. */
        {RULE_FREESTYLE, "a1 a2 a3", "h8 i8 j8", BLACK, "a4", "g8", BLAME_WASTED_THREAT},
        {RULE_CARO6, "h8 i8", "a3", BLACK, "j8", "h9", BLAME_WASTED_THREAT},
        {RULE_STANDARD, "e8 f8 g8 h9 h10 h11", "d8 h12", WHITE, "a1", "h8",
         BLAME_ALLOWED_DOUBLE_FOUR},
        {RULE_RENJU, "a3", "d8 f8 h8 j8", BLACK, "a1", "g8", BLAME_ALLOWED_DOUBLE_FOUR},
        {RULE_RENJU, "e8 f8 g8 h9 h10", "d8", WHITE, "a1", "h8", BLAME_ALLOWED_FOUR_THREE},
        {RULE_FREESTYLE, "f8 g8 h9 h10", "a3", WHITE, "o1", "h8", BLAME_ALLOWED_DOUBLE_THREE},
        {RULE_RENJU, "f8 g8 h9 h10", "a3", WHITE, "o1", "h8", BLAME_POSITIONAL},
        /* White answers the double three with fours that win. */
        {RULE_FREESTYLE, "f8 g8 h9 h10", "a2 b2 c2 d3 d4", WHITE, "o1", "h8", BLAME_POSITIONAL},
        {RULE_RENJU, "f8 g8 h9 h10 m3", "j6 k5 l4", BLACK, "a1", "i7", BLAME_ALLOWED_FOUL_TRAP},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        const Case *example = &examples[i];
        Stage stages[2];
        Limiter limiter = reason_limiter(NULL, INFINITY, 0, INFINITY);
        Verdict verdict = explain(example, NULL, &limiter, stages);
        if (verdict.reason.kind != example->kind)
            fail_msg("example %zu is %s", i, blame_names[verdict.reason.kind]);
        check_reason(&stages[0].position, stages[0].move, &verdict);
    }
}

TEST(with_no_nodes_to_spare_only_the_reviews_own_proof_is_named) {
    const Case fork = {RULE_FREESTYLE, "f8 g8 h9 h10", "a3", WHITE, "o1", .best = "h8"};
    Stage stages[2];
    Limiter ample = reason_limiter(NULL, INFINITY, 0, INFINITY),
            spent = reason_limiter(NULL, INFINITY, 100000, 0);
    assert_int_equal(explain(&fork, NULL, &spent, stages).reason.kind, BLAME_POSITIONAL);
    SearchLine proof = explain(&fork, NULL, &ample, stages).refutation;
    Verdict verdict = explain(&fork, &proof, &spent, stages);
    assert_int_equal(verdict.reason.kind, BLAME_ALLOWED_FORCED_WIN);
    check_reason(&stages[0].position, stages[0].move, &verdict);
    proof.moves[1] = PASS;
    assert_int_equal(explain(&fork, &proof, &spent, stages).reason.kind, BLAME_POSITIONAL);
    assert_true(ample.nodes && !spent.nodes);
}

int main(void) {
    engine = engine_create(&(EngineOptions){0}, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plain_referee_confirms_the_reasons_in_weak_games),
        cmocka_unit_test(each_kind_keeps_to_the_rules),
        cmocka_unit_test(with_no_nodes_to_spare_only_the_reviews_own_proof_is_named),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    engine_destroy(engine);
    return failed;
}
