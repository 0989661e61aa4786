#include "tools/train/trainer/examples.h"

#include "tools/train/games/lesson.h"

enum { MOST_REJECTIONS = 10000 };

static uint64_t swap_colours(uint64_t key) {
    const uint64_t low_bits = UINT64_MAX / 3;
    return (key & low_bits) << 1 | (key >> 1 & low_bits);
}

static bool sees_a_stone(Window window) {
    return (window ^ window >> 1) & LOW_BIT_OF_EACH_CELL & 0x0ffffc;
}

/* The built-in network only lends its layout. */
static uint16_t term_at(const int16_t *term) {
    return (uint16_t)(((const char *)term - (const char *)builtin_network.policy_terms) /
                      (ptrdiff_t)sizeof *term);
}

static void describe_choice(const Board *board, const Sighting *sighting, Point move,
                            ExampleCell *cell) {
    Colour us = board->to_play, them = opponent_of(us);
    const PolicyTerms *own = &builtin_network.policy_terms[weight_set(board, us)];
    const PolicyTerms *enemy = &builtin_network.policy_terms[weight_set(board, them)];
    int column = policy_column(board), kind = move_kind(board_threat(board, move, us));
    cell->terms[0] = term_at(&own->pattern[board_pattern(board, move, us)][COLUMN_OWN + column]);
    cell->terms[1] =
        term_at(&enemy->pattern[board_pattern(board, move, them)][COLUMN_ENEMY + column]);
    for (int back = 0; back < 2; back++)
        cell->terms[2 + back] =
            term_at(&own->nearness[back][kind][nearness_of(move, sighting->recent[back])]);
}

/* `lines` are the board's, with the mover's stones as Black's. */
static bool describe_cell(const Board *board, const Lines *lines, Point point, bool is_choice,
                          ExampleCell *cell) {
    Window windows[DIRECTIONS];
    bool active = is_choice;
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++)
        active |= sees_a_stone(windows[d] = lines_window(lines, point, d));
    if (!active) return false;
    *cell = (ExampleCell){.terms = {NOT_A_CHOICE},
                          .point = (uint16_t)point,
                          .is_hot = set_has(&board->threats.hot, point)};
    if (is_choice || cell->is_hot) cell->gates = gates_of(board->cells[point], board->to_play);
#pragma GCC unroll 4
    for (int d = 0; d < DIRECTIONS; d++) cell->rows[d] = (uint16_t)line_row(windows[d], d);
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        cell->patterns[colour != board->to_play] =
            (uint16_t)(weight_set(board, colour) * PATTERN_COUNT +
                       board_pattern(board, point, colour));
    return true;
}

static bool make_example(Board *board, const Sighting *sighting, Example *example,
                         ExampleCell *cells) {
    PointSet moves;
    if (!lesson_at(board, &sighting->step, &moves)) return false;
    *example = (Example){
        .cell_count = 1,
        .best_cell = -1,
        .situation = situation_of(board),
        .rule_context = rule_context(board),
        .room = room_class(board),
        .bound = sighting->step.bound,
        .in_tree = sighting->step.branch > 0,
        .is_drawn = sighting->is_drawn,
        .target = sighting->target,
    };
    Lines lines = board->lines;
    for (int d = 0; board->to_play == WHITE && d < DIRECTIONS; d++)
        for (int i = 0; i < 2 * STRIDE; i++) lines.keys[d][i] = swap_colours(lines.keys[d][i]);
    cells[0] = (ExampleCell){.terms = {NOT_A_CHOICE}};
    int choices = 0;
    SetCursor cursor = set_cursor(&board->empty);
    for (Point point; (point = set_next(&cursor));) {
        ExampleCell *cell = &cells[example->cell_count];
        bool is_choice = set_has(&moves, point);
        if (!describe_cell(board, &lines, point, is_choice, cell)) continue;
        if (is_choice) describe_choice(board, sighting, point, cell);
        if (is_choice && point == sighting->step.best) example->best_cell = example->cell_count;
        choices += is_choice;
        example->cell_count++;
    }
    if (choices < 2) example->best_cell = -1;
    return true;
}

bool examples_draw(Stream *stream, int count, Example *examples, Sighting *sightings,
                   ExampleCell *cells) {
    for (int i = 0, used = 0; i < count; used += examples[i++].cell_count) {
        int rejections = 0;
        Board *board = NULL;
        do {
            if (rejections++ == MOST_REJECTIONS || !(board = stream_next(stream, &sightings[i])))
                return false;
        } while (!make_example(board, &sightings[i], &examples[i], &cells[used]));
        examples[i].first_cell = used;
    }
    return true;
}

static bool ends_at_its_walls(Window window) {
    for (int side = -1; side <= 1; side += 2)
        for (int distance = 1; distance < REACH - 1; distance++)
            if (window_stone(window, side * distance) == STONE_WALL &&
                window_stone(window, side * (distance + 1)) != STONE_WALL)
                return false;
    return true;
}

void describe_windows(int32_t rows[WINDOW_ROWS][11]) {
    for (Window sides = 0; sides < 1 << 16; sides++) {
        Window window = (sides & 0xff) << 2 | (sides >> 8) << (2 * REACH + 2);
        if (!ends_at_its_walls(window)) continue;
        int32_t *row = rows[window_row(window)];
        row[0] = window_row((Window)swap_colours(window));
        for (Colour colour = BLACK; colour <= WHITE; colour++)
            row[1 + colour] = (int32_t)window_shape(RULE_FREESTYLE, window, colour);
        for (int cell = 0; cell < 8; cell++) row[3 + cell] = (int32_t)(sides >> (2 * cell) & 3);
    }
}

void describe_patterns(int32_t rows[PATTERN_COUNT][6]) {
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        const uint8_t *shapes = pattern_shapes[pattern];
        int quad = shapes[0] | shapes[1] << 4 | shapes[2] << 8 | shapes[3] << 12;
        for (int set = 0; set < 2; set++)
            rows[pattern][set] = (int32_t)summary_threat(pattern_table[set][quad]);
        for (int d = 0; d < DIRECTIONS; d++) rows[pattern][2 + d] = shapes[d];
    }
}
