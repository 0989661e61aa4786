#include "api/formats/csv_game.h"

#include "api/formats/csv_cells.h"
#include "api/formats/details.h"
#include "api/formats/move_words.h"
#include "api/names.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

enum { RENJU_SIZE = 15, LAST_RENJUNET_RULE = 29 };

static bool is_list_sign(char c) { return c == '[' || c == ']' || c == '\'' || c == '"'; }

/* A list that a script printed, such as ['h8', 'i9'], is read as its words. */
static Span take_word(Span *rest) {
    Span word = move_word_take(rest);
    while (is_list_sign(span_at(word, 0))) word = span_from(word, 1);
    while (word.length && is_list_sign(word.data[word.length - 1])) word.length--;
    return word;
}

static int first_names(Span cell) {
    int names = 0;
    while (cell.length && names < 2) {
        Span word = take_word(&cell);
        if (!move_word_is_filler(word) && !move_word_names(word)) break;
        names += move_word_names(word);
    }
    return min_int(names, 2);
}

static Span cell_of(const Columns *columns, Span row, int kind) {
    return csv_cell_at(row, columns->separator, columns->place_of[kind]);
}

static bool is_in_letters(Span cell) {
    for (size_t i = 0; i < cell.length; i++)
        if (cell.data[i] < 'a' || cell.data[i] > 'a' + RENJU_SIZE) return false;
    return cell.length && cell.length % 2 == 0;
}

static bool has_letters_at(const Columns *columns, int place, Span cell) {
    return place == columns->place_of[COLUMN_LETTERS] && is_in_letters(cell);
}

static int first_moves_at(const Columns *columns, Span row, int place) {
    Span cell = csv_cell_at(row, columns->separator, place);
    return has_letters_at(columns, place, cell) ? 1 + (cell.length > 2) : first_names(cell);
}

int csv_moves_place(const Columns *columns, Span row) {
    int first = ABSENT;
    for (int kind = COLUMN_MOVES; kind <= COLUMN_LETTERS; kind++) {
        if (first_moves_at(columns, row, columns->place_of[kind])) return columns->place_of[kind];
        if (first == ABSENT) first = columns->place_of[kind];
    }
    return first;
}

int csv_first_moves(const Columns *columns, Span row) {
    return first_moves_at(columns, row, csv_moves_place(columns, row));
}

void csv_read_moves(RecordReader *reader, Span cell) {
    Record *record = reader->record;
    while (cell.length) {
        Span word = take_word(&cell);
        if (!move_word_is_result(word)) {
            if (!move_word_is_filler(word))
                move_text_read(word, &record->game, record_origin(reader, record_line(reader)));
        } else if (!text_is(word, "*") && !record_fact(reader, FACT_RESULT).length) {
            record_set_fact(reader, FACT_RESULT, word);
        }
    }
}

static void read_letters(RecordReader *reader, Span cell) {
    Game *game = &reader->record->game;
    Origin origin = record_origin(reader, record_line(reader));
    for (; cell.length; cell = span_from(cell, 2))
        if (text_starts_with(cell, "pp")) game_add_move(game, PASS, origin);
        else
            game_add_stone(game, cell.data[0] - 'a', cell.data[1] - 'a', (Span){cell.data, 2},
                           origin);
}

const char *csv_result_of_winner(Span word) {
    static const char *const black[] = {"black", "b", "black_win", "blackwin", "black wins", NULL};
    static const char *const white[] = {"white", "w", "white_win", "whitewin", "white wins", NULL};
    static const char *const nobody[] = {"draw", "d", "tie", NULL};
    return name_index(black, word) >= 0    ? "1-0"
           : name_index(white, word) >= 0  ? "0-1"
           : name_index(nobody, word) >= 0 ? "1/2-1/2"
                                           : NULL;
}

static bool is_same(Span a, Span b) {
    return a.length && a.length == b.length && !memcmp(a.data, b.data, a.length);
}

/* Players may be called B and W, so their names come first. */
static const char *result_of_winner(const Columns *columns, Span row, Span winner) {
    bool is_black = is_same(winner, cell_of(columns, row, FACT_BLACK)),
         is_white = is_same(winner, cell_of(columns, row, FACT_WHITE));
    return is_black == is_white ? csv_result_of_winner(winner) : is_black ? "1-0" : "0-1";
}

/* The two numberings clash: 1 is renju to RenjuNet, and standard to Gomocup. RenjuNet's are told
 * by its columns, or by a first stone in the centre, where renju must have it. */
static void read_rule_number(Record *record, const Columns *columns, int number) {
    char code[] = {(char)('0' + number % 10), '\0'};
    int gomocups = number < 10 ? record_rule_named(span_of(code)) : NO_RULE;
    const Game *game = &record->game;
    bool opens_as_renju = game->start.size == RENJU_SIZE && game->move_count &&
                          text_is(span_of(point_name(game->moves[0], RENJU_SIZE).text), "h8");
    bool has_its_columns = columns->place_of[COLUMN_BLACKS_SCORE] != ABSENT ||
                           columns->place_of[COLUMN_SWAP] != ABSENT;
    if (number && (has_its_columns || opens_as_renju || gomocups == NO_RULE)) {
        bool is_gomoku = number == 7 || number == 11 || number == 15 || number == 28;
        record->rule = is_gomoku ? RULE_STANDARD : RULE_RENJU;
        record->rule_hint = "its rule number, taken as RenjuNet's and not as Gomocup's";
    } else {
        record->rule = gomocups;
        record->rule_hint = "its rule number, taken as Gomocup's and not as RenjuNet's";
    }
}

/* False for a number, which says more than the rule that is kept. */
static bool read_rule(RecordReader *reader, const Columns *columns, Span cell) {
    double number = -1;
    bool is_number = text_to_number(cell, &number) && number >= 0 && number <= LAST_RENJUNET_RULE &&
                     number == (int)number;
    if (is_number) read_rule_number(reader->record, columns, (int)number);
    else record_read_rule(reader, cell);
    return !is_number;
}

static bool set_result(RecordReader *reader, const Columns *columns, Span row, const char *result) {
    if (!result || cell_of(columns, row, FACT_RESULT).length) return false;
    record_set_fact(reader, FACT_RESULT, span_of(result));
    return true;
}

/* False if the game has no place for it. */
static bool read_cell(RecordReader *reader, const Columns *columns, Span row, int kind, Span text) {
    static const char *const properties[COLUMN_KINDS] = {[COLUMN_ID] = "GN",
                                                         [COLUMN_ROUND] = "RO",
                                                         [COLUMN_PLACE] = "PC",
                                                         [COLUMN_BLACK_RANK] = "BR",
                                                         [COLUMN_WHITE_RANK] = "WR"};
    if (kind == COLUMN_KINDS) return false;
    if (kind == COLUMN_RULE) return read_rule(reader, columns, text);
    if (kind == COLUMN_BLACKS_SCORE) return set_result(reader, columns, row, result_of_score(text));
    if (kind == COLUMN_WINNER)
        return set_result(reader, columns, row,
                          result_of_winner(columns, row, cell_of(columns, row, kind)));
    if (kind < FACT_COUNT) record_set_fact(reader, (Fact)kind, text);
    else if (kind == COLUMN_COMMENT) record_add_comment(reader, TREE_ROOT, text);
    else if (properties[kind]) record_add_text(reader, TREE_ROOT, properties[kind], text);
    else return kind == COLUMN_SIZE;
    return true;
}

static int kind_at(const Columns *columns, int place) {
    int kind = 0;
    while (kind < COLUMN_KINDS && columns->place_of[kind] != place) kind++;
    return kind;
}

void csv_read_game(RecordReader *reader, const Columns *columns, Span names, Span row) {
    int moves_place = csv_moves_place(columns, row);
    Span size = cell_of(columns, row, COLUMN_SIZE),
         moves = csv_cell_at(row, columns->separator, moves_place);
    if (size.length) record_read_size(reader, size, record_line(reader));
    if (!moves.length) record_fail(reader, record_line(reader), "The row has no moves");
    if (has_letters_at(columns, moves_place, moves)) read_letters(reader, moves);
    else csv_read_moves(reader, moves);

    Buffer text = {0};
    Span rest = row;
    for (int place = 0; rest.length && memchr(names.data, '\0', names.length); place++) {
        const char *name = names.data;
        names = span_from(names, strlen(name) + 1);
        Span cell = csv_take_cell(&rest, columns->separator);
        if (!cell.length || place == moves_place) continue;
        text.length = 0;
        csv_append_cell(&text, cell);
        if (!read_cell(reader, columns, row, kind_at(columns, place), buffer_span(&text)))
            details_add(reader, name, buffer_span(&text));
    }
    buffer_free(&text);
}
