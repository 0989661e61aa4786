/* A search's replies must reach the same side's next move in the same game, and no other. */
#include "engine/board/referee.h"
#include "engine/search/countermove_cache.h"
#include "engine/search/search.h"
#include "tests/support/unit.h"

static Board board;
static CountermoveCache *countermove_cache;
static const Countermoves nothing;

static int open_cache(void **state) {
    (void)state;
    countermove_cache = countermove_cache_create();
    return !countermove_cache;
}

static int close_cache(void **state) {
    (void)state;
    countermove_cache_destroy(countermove_cache);
    return 0;
}

static SearchTask task_at(Position position) {
    board_setup(&board, &position);
    SearchTask task = search_task(&position);
    task.countermove_cache = countermove_cache;
    return task;
}

static bool has_page(Position position) {
    Countermoves countermoves = nothing;
    SearchTask task = task_at(position);
    countermove_cache_probe(&task, &board, &countermoves);
    return memcmp(&countermoves, &nothing, sizeof countermoves) != 0;
}

static Position freestyle(const char *moves) { return position_after(RULE_FREESTYLE, 15, moves); }

TEST(a_page_is_found_after_the_chosen_move_and_any_answer) {
    SearchTask task = task_at(freestyle("h8i9"));
    countermove_cache_store(&task, &board, named("j8", 15),
                            &(Countermoves){.history[BLACK][100] = 7});
    assert_true(has_page(freestyle("h8i9j8i8")));
    assert_true(has_page(freestyle("j8a1h8i9")));
    assert_false(has_page(freestyle("h8i9g8i8")));
    assert_false(has_page(freestyle("h8i9j8")));
    assert_false(has_page(position_after(RULE_RENJU, 15, "h8i9j8i8")));
    countermove_cache_clear(countermove_cache);
    assert_false(has_page(freestyle("h8i9j8i8")));
}

TEST(a_search_writes_what_it_has_learnt) {
    static SearchResult result;
    TranspositionTable table;
    assert_true(tt_create(&table, 1 << 20));
    SearchTask task = task_at(freestyle("h8i9j8i8"));
    task.table = &table;
    task.limits = (SearchLimits){.deadline = INFINITY, .nodes = 20000};
    assert_true(search_run(&task, &result));
    tt_destroy(&table);
    position_play(&task.position, result.lines[0].moves[0]);
    position_play(&task.position, named("a1", 15));
    assert_true(has_page(task.position));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_is_found_after_the_chosen_move_and_any_answer),
        cmocka_unit_test(a_search_writes_what_it_has_learnt),
    };
    return cmocka_run_group_tests(tests, open_cache, close_cache);
}
