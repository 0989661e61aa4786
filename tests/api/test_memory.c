#include "api/memory/budget.h"
#include "api/operations/read.h"
#include "api/operations/table.h"
#include "api/request/json_input.h"
#include "tests/support/unit.h"

static Buffer repeated(const char *head, const char *part, int times, const char *tail) {
    Buffer text = {0};
    buffer_append_text(&text, head);
    while (times--) buffer_append_text(&text, part);
    buffer_append_text(&text, tail);
    return text;
}

/* Whatever the room, the request is either read whole or refused for want of memory. */
static void read_with_any_room(Buffer body, size_t comment_bytes) {
    Settings settings = SETTINGS_DEFAULTS;
    int read = 0, refused = 0;
    size_t before = memory_used();
    for (size_t room = 0; room < 8 << 20; room += room / 8 + 1000) {
        Request request;
        Problem problem = {0};
        memory_set_limit(before + room);
        if (request_read(&request, buffer_span(&body),
                         &(Envelope){&review_operation, .settings = &settings}, &problem)) {
            assert_int_equal(request.game.move_count, 2);
            assert_true(request.tree.notes.length >= comment_bytes);
            read++;
        } else {
            assert_int_equal(problem.kind, PROBLEM_OUT_OF_MEMORY);
            refused++;
        }
        request_free(&request);
        assert_int_equal(memory_used(), before);
    }
    assert_true(read && refused);
    buffer_free(&body);
}

TEST(json_is_never_called_malformed_for_want_of_memory) {
    read_with_any_room(repeated("{\"moves\":\"h8i9\",\"id\":\"", "x", 100000, "\"}"), 0);
}

TEST(a_file_never_loses_a_part_for_want_of_memory) {
    read_with_any_room(repeated("(;GM[4];B[hh]C[", "x", 300000, "];W[ii])"), 300000);
    read_with_any_room(repeated("<database><games><game><info>", "x", 300000,
                                "</info><move>h8 i9</move></game></games></database>"),
                       300000);
    read_with_any_room(repeated("h8 {", "x", 300000, "} i9"), 300000);
}

int main(void) {
    json_input_set_up();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_never_called_malformed_for_want_of_memory),
        cmocka_unit_test(a_file_never_loses_a_part_for_want_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
