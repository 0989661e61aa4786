/* A search's replies must reach the same side's next move in the same game, and no other. */
#include "engine/board/referee.h"
#include "engine/search/notebook.h"
#include "engine/search/search.h"
#include "tests/support/unit.h"

static Board board;
static Notebook *notebook;
static const Replies nothing;

static int open_notebook(void **state) {
    (void)state;
    notebook = notebook_create();
    return !notebook;
}

static int close_notebook(void **state) {
    (void)state;
    notebook_destroy(notebook);
    return 0;
}

static SearchTask task_at(Position position) {
    board_setup(&board, &position);
    return (SearchTask){
        .position = position, .choices = referee_legal_moves(&board), .notebook = notebook};
}

static bool has_page(Position position) {
    Replies replies = nothing;
    SearchTask task = task_at(position);
    notebook_read(&task, &board, &replies);
    return memcmp(&replies, &nothing, sizeof replies) != 0;
}

static Position freestyle(const char *moves) { return position_after(RULE_FREESTYLE, 15, moves); }

TEST(a_page_is_found_after_the_chosen_move_and_any_answer) {
    SearchTask task = task_at(freestyle("h8i9"));
    notebook_write(&task, &board, named("j8", 15), &(Replies){.merits[BLACK][100] = 7});
    assert_true(has_page(freestyle("h8i9j8i8")));
    assert_true(has_page(freestyle("j8a1h8i9")));
    assert_false(has_page(freestyle("h8i9g8i8")));
    assert_false(has_page(freestyle("h8i9j8")));
    assert_false(has_page(position_after(RULE_RENJU, 15, "h8i9j8i8")));
    notebook_clear(notebook);
    assert_false(has_page(freestyle("h8i9j8i8")));
}

TEST(a_search_writes_what_it_has_learnt) {
    static SearchResult result;
    Table table;
    assert_true(table_create(&table, 1 << 20));
    SearchTask task = task_at(freestyle("h8i9j8i8"));
    task.table = &table;
    task.limits = (SearchLimits){.deadline = INFINITY, .nodes = 20000};
    assert_true(search_run(&task, &result));
    table_destroy(&table);
    position_play(&task.position, result.lines[0].moves[0]);
    position_play(&task.position, named("a1", 15));
    assert_true(has_page(task.position));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_is_found_after_the_chosen_move_and_any_answer),
        cmocka_unit_test(a_search_writes_what_it_has_learnt),
    };
    return cmocka_run_group_tests(tests, open_notebook, close_notebook);
}
