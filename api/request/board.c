#include "api/request/board.h"

#include <math.h>

#include "api/names.h"
#include "api/text/text.h"

#define FIELD "/board"

typedef struct {
    Stone cells[MAX_CELLS];
    int count, rows, width;
    bool saw_zero, saw_other_empty;
    Problem *problem;
} BoardReader;

static bool add_cell(BoardReader *reader, Span word) {
    static const char *const empty[] = {"0", ".", "-", "_", "+", "n", "", NULL};
    static const char *const black[] = {"x", "b", "1", "black", NULL};
    static const char *const white[] = {"o", "w", "2", "white", NULL};
    if (reader->count == MAX_CELLS)
        return problem_set(reader->problem, PROBLEM_OUT_OF_RANGE, FIELD,
                           "\"board\" is larger than %dx%d.", MAX_SIZE, MAX_SIZE);
    int spelling = name_index(empty, word);
    Stone stone = STONE_NONE;
    if (spelling == 0) reader->saw_zero = true;
    else if (spelling > 0) reader->saw_other_empty = true;
    else if (name_index(black, word) >= 0) stone = STONE_BLACK;
    else if (name_index(white, word) >= 0) stone = STONE_WHITE;
    else
        return problem_set(reader->problem, PROBLEM_UNREADABLE_VALUE, FIELD,
                           "\"board\" has \"%s\" in row %d, cell %d; write X for Black, O for "
                           "White and . for empty.",
                           text_excerpt(word).text, reader->rows + 1,
                           reader->count - reader->rows * reader->width + 1);
    reader->cells[reader->count++] = stone;
    return true;
}

static bool add_json_cell(BoardReader *reader, const json_t *cell) {
    if (json_is_string(cell)) return add_cell(reader, string_span(cell));
    if (json_is_null(cell)) return add_cell(reader, span_of(""));
    double number = json_is_number(cell) ? json_number_value(cell) : -1;
    if (number == 0 || number == 1 || number == 2)
        return add_cell(reader, (Span){&"012"[(int)number], 1});
    char shown[40];
    size_t length = json_dumpb(cell, shown, sizeof shown, JSON_ENCODE_ANY | JSON_COMPACT);
    return add_cell(reader,
                    length && length <= sizeof shown ? (Span){shown, length} : span_of("[...]"));
}

static bool end_row(BoardReader *reader) {
    int width = reader->count - reader->rows * reader->width;
    if (reader->rows++ == 0) reader->width = width;
    if (width == reader->width) return true;
    return problem_set(reader->problem, PROBLEM_CONTRADICTION, FIELD,
                       "Row %d of \"board\" has %d cells and row 1 has %d; make them equal.",
                       reader->rows, width, reader->width);
}

/* One character a cell; spaces or commas may stand between them. */
static bool add_text_row(BoardReader *reader, Span row) {
    while ((row = text_skip_spaces(row)).length) {
        size_t length = text_character_length(row);
        length += !length;
        if (row.data[0] != ',' && !add_cell(reader, (Span){row.data, length})) return false;
        row = span_from(row, length);
    }
    return end_row(reader);
}

static bool add_array_row(BoardReader *reader, const json_t *row) {
    for (size_t i = 0; i < json_array_size(row); i++)
        if (!add_json_cell(reader, json_array_get(row, i))) return false;
    return end_row(reader);
}

static bool add_rows(BoardReader *reader, const json_t *board) {
    if (json_is_string(board)) {
        for (Span rest = string_span(board); rest.length;) {
            Span line = text_trim(text_take_line(&rest));
            if (line.length && !add_text_row(reader, line)) return false;
        }
        return true;
    }
    const json_t *first = json_array_get(board, 0);
    bool first_is_row = json_is_array(first) || (json_string_length(first) > 1 &&
                                                 json_array_size(board) < MIN_SIZE * MIN_SIZE);
    if (!first_is_row) return add_array_row(reader, board);
    for (size_t i = 0; i < json_array_size(board); i++) {
        const json_t *row = json_array_get(board, i);
        if (!(json_is_string(row) ? add_text_row(reader, string_span(row))
                                  : add_array_row(reader, row)))
            return false;
    }
    return true;
}

bool read_board(const json_t *board, Position *position, Problem *problem) {
    if (!json_is_string(board) && !json_is_array(board))
        return problem_set(
            problem, PROBLEM_UNREADABLE_VALUE, FIELD,
            "\"board\" must be an array of rows, a flat array of cells, or a string of lines.");
    BoardReader reader = {.problem = problem};
    if (!add_rows(&reader, board)) return false;
    int size = (int)sqrt(reader.count);
    if (size * size != reader.count || (reader.rows != 1 && reader.rows != size) || size < MIN_SIZE)
        return problem_set(
            problem, PROBLEM_OUT_OF_RANGE, FIELD,
            "\"board\" has %d cells in %d row(s); it must be square, from %dx%d to %dx%d.",
            reader.count, reader.rows, MIN_SIZE, MIN_SIZE, MAX_SIZE, MAX_SIZE);
    if (reader.saw_zero && reader.saw_other_empty)
        return problem_set(problem, PROBLEM_CONTRADICTION, FIELD,
                           "\"board\" mixes 0 with another sign for empty, so 0 may mean White; "
                           "write the letter O for White and one sign for empty.");
    position->size = size;
    for (int i = 0; i < reader.count; i++)
        if (reader.cells[i])
            set_add(&position->stones[reader.cells[i] - 1], point_at(i % size, i / size));
    return true;
}
