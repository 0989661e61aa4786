#include "api/request/move_options.h"

#include "api/names.h"
#include "api/request/clock.h"
#include "api/request/move_text.h"
#include "api/request/points.h"
#include "api/text/text.h"
#include "engine/board/random.h"
#include "engine/board/referee.h"
#include "engine/clock/stopwatch.h"

enum { ALL_GRIDS = (1 << GRID_NAME_COUNT) - 1 };

static void add_grid(const Fields *fields, Span name, unsigned *grids) {
    int index = name_index(grid_names, name);
    if (index >= 0) *grids |= 1U << index;
    else
        field_fail(fields, "grids", PROBLEM_OUT_OF_RANGE, "has \"%s\"; the grids are %s",
                   text_excerpt(name).text, name_list(grid_names).text);
}

unsigned read_grids(const Fields *fields) {
    const json_t *value = field_value(fields, "grids");
    Span text = json_is_string(value) ? text_trim(string_span(value)) : span_of("");
    if (!value || json_is_true(value) || text_is(text, "true")) return ALL_GRIDS;
    if (json_is_false(value) || text_is(text, "false")) return 0;
    unsigned grids = 0;
    bool readable = json_is_string(value) || json_is_array(value);
    while ((text = move_text_skip_separators(text)).length) {
        const char *comma = memchr(text.data, ',', text.length);
        Span name = {text.data, comma ? (size_t)(comma - text.data) : text.length};
        add_grid(fields, name, &grids);
        text = span_from(text, name.length);
    }
    for (size_t i = 0; readable && i < json_array_size(value); i++) {
        readable = json_is_string(json_array_get(value, i));
        if (readable) add_grid(fields, string_span(json_array_get(value, i)), &grids);
    }
    if (!readable)
        field_fail(fields, "grids", PROBLEM_UNREADABLE_VALUE,
                   "must be true, false or a list of names");
    return grids;
}

static void read_exclusions(const Fields *fields, MoveQuestion *question) {
    if (!field_value(fields, "allow") && !field_value(fields, "avoid")) return;
    int size = question->position.size;
    Board board;
    board_setup(&board, &question->position);
    PointSet choices = referee_legal_moves(&board), listed;
    if (field_points(fields, "allow", size, &listed)) set_intersect(&choices, &listed);
    const char *culprit = set_is_empty(&choices) ? "allow" : "avoid";
    if (field_points(fields, "avoid", size, &listed)) set_subtract(&choices, &listed);
    if (question->status == STATUS_ONGOING && set_is_empty(&choices))
        field_fail(fields, culprit, PROBLEM_CONTRADICTION,
                   "leaves no legal move; let at least one stand");
    question->excluded = board.empty;
    set_subtract(&question->excluded, &choices);
}

void read_player_options(const Fields *fields, const Settings *settings, bool varies,
                         MoveQuestion *question) {
    question->timing.control = settings->time_control;
    read_clock(fields, &question->timing);
    question->threads = 1;
    field_int(fields, "threads", 1, INT32_MAX, &question->threads);
    question->threads = min_int(question->threads, settings->max_threads);
    if (field_number(fields, "level", 0, MAX_LEVEL, &question->level))
        question->level = fmax(question->level, WEAKEST_LEVEL);
    /* A drawn seed is small enough to survive JavaScript and be sent back. */
    if (!field_integer(fields, "seed", INT64_MIN, INT64_MAX, &question->seed) &&
        (question->level > 0 || varies))
        question->seed = (int64_t)(random_mix((uint64_t)(now_ms() * 1e6)) >> 33);
}

static void read_strength(const Fields *fields, const Settings *settings, MoveQuestion *question,
                          Warnings *warnings) {
    read_player_options(fields, settings, question->variety > 0, question);
    question->lines = 1;
    field_int(fields, "multipv", 1, MAX_LINES, &question->lines);
    if (question->chooser != CHOOSER_FS05) return;
    if (question->level > 0)
        field_fail(fields, "level", PROBLEM_CONTRADICTION,
                   "belongs to the search engine; leave out it or \"engine\"");
    if (question->lines > 1)
        warnings_add(warnings, "The fs05 engine gives one move, whatever multipv says.");
}

static void read_picking(const Fields *fields, MoveQuestion *question) {
    field_bool(fields, "move_grid", &question->rates_moves);
    field_bool(fields, "distinct", &question->distinct);
    field_bool(fields, "balance", &question->balances);
    field_number(fields, "variety", 0, MAX_VARIETY, &question->variety);
}

static void refuse_impossible_picking(const Fields *fields, const MoveQuestion *question) {
    const char *picking = question->balances ? "balance" : question->variety > 0 ? "variety" : NULL;
    if (picking && question->level > 0)
        field_fail(fields, picking, PROBLEM_CONTRADICTION,
                   "needs full strength; leave out it or \"level\"");
    if (question->chooser == CHOOSER_FS05 && (picking || question->rates_moves))
        field_fail(fields, picking ? picking : "move_grid", PROBLEM_CONTRADICTION,
                   "belongs to the search engine; leave out it or \"engine\"");
}

void read_move_options(const Fields *fields, const Settings *settings, MoveQuestion *question,
                       Warnings *warnings) {
    int engine = CHOOSER_SEARCH;
    field_choice(fields, "engine", engine_names, &engine);
    question->chooser = (Chooser)engine;
    read_exclusions(fields, question);
    read_picking(fields, question);
    read_strength(fields, settings, question, warnings);
    refuse_impossible_picking(fields, question);
}
