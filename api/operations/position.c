#include "api/operations/position.h"

#include "api/formats/record_field.h"
#include "api/names.h"
#include "api/request/board.h"
#include "api/request/move_text.h"
#include "api/request/points.h"

enum { NOT_GIVEN = -1 };

typedef struct {
    int size, rule, to_play;
} Stated;

static bool size_agrees(const Fields *fields, int stated, int found, const char *source) {
    if (stated == NOT_GIVEN || stated == found) return true;
    return field_fail(fields, "size", PROBLEM_CONTRADICTION,
                      "is %d but the %s is %dx%d; leave it out", stated, source, found, found);
}

/* What comes after `ply` is dropped unchecked, so a game can be used up to a faulty move. */
static bool check_up_to_ply(const Fields *fields, const char *path, Game *game) {
    int ply = game->move_count;
    field_int(fields, "ply", 0, INT32_MAX, &ply);
    if (ply > game->move_count)
        field_fail(fields, "ply", PROBLEM_OUT_OF_RANGE, "is %d, but the game has only %d moves",
                   ply, game->move_count);
    if (fields->problem->kind) return false;
    game->move_count = ply;
    return game_check(game, path, fields->problem);
}

static bool read_from_board(const Fields *fields, Stated stated, Game *game) {
    Position *start = &game->start;
    if (field_value(fields, "ply") && !field_is_default(fields, "ply"))
        return field_fail(fields, "ply", PROBLEM_CONTRADICTION,
                          "counts moves, and a board has none; leave it out, or send \"moves\"");
    if (!read_board(field_value(fields, "board"), start, fields->problem) ||
        !size_agrees(fields, stated.size, start->size, "board"))
        return false;
    int black = position_count(start, BLACK), white = position_count(start, WHITE);
    if (stated.to_play == NOT_GIVEN && black != white && black != white + 1)
        return field_fail(fields, "to_play", PROBLEM_MISSING_FIELD,
                          "is needed, because %d black and %d white stones fit neither side's turn",
                          black, white);
    start->to_play = (Colour)(stated.to_play == NOT_GIVEN ? black - white : stated.to_play);
    return game_check(game, "/board", fields->problem);
}

static bool read_from_moves(const Fields *fields, Game *game) {
    const json_t *moves = field_value(fields, "moves");
    Span text;
    if (field_text(fields, "moves", &text))
        move_text_read(text, game, (Origin){.field = "/moves", .problem = fields->problem});
    else if (moves) read_moves(moves, "/moves", game, fields->problem);
    return !fields->problem->kind && check_up_to_ply(fields, "/moves", game);
}

static bool read_from_record(const Fields *fields, Stated stated, const Envelope *envelope,
                             Request *request) {
    Record own = {0}, *record = envelope->record ? envelope->record : &own;
    if (!envelope->record) read_record(fields, envelope->file, record);
    if (record->problem.kind) *fields->problem = record->problem;
    if (!fields->problem->kind && record->states_size)
        size_agrees(fields, stated.size, record->game.start.size, "file's board");
    if (!fields->problem->kind) {
        settle_rule(record, stated.rule);
        request->game = record->game;
        request->game_number = record->number;
        request->warnings = record->warnings;
        request->tree = record->tree;
        request->facts = record->facts;
        record->warnings = (Warnings){0};
        record->tree = (Tree){0};
        record->facts = (Facts){0};
        check_up_to_ply(fields, "/record", &request->game);
    }
    record_free(&own);
    return !fields->problem->kind;
}

static bool turn_agrees(const Fields *fields, int stated, const Game *game) {
    if (stated == NOT_GIVEN || (Colour)stated == game->position.to_play) return true;
    return field_fail(fields, "to_play", PROBLEM_CONTRADICTION,
                      "is %s, but after %d moves it is %s's turn; leave it out",
                      colour_names[stated], game->move_count, colour_names[game->position.to_play]);
}

static bool read_then(const Fields *fields, Game *game) {
    const json_t *moves = field_value(fields, "then");
    return !moves || (read_moves(moves, "/then", game, fields->problem) &&
                      game_check(game, "/then", fields->problem));
}

bool read_position(const Fields *fields, const Envelope *envelope, Request *request) {
    Game *game = &request->game;
    Stated stated = {NOT_GIVEN, NOT_GIVEN, read_player(fields)};
    field_int(fields, "size", MIN_SIZE, MAX_SIZE, &stated.size);
    field_choice(fields, "rule", rule_names, &stated.rule);
    bool moves = field_is_given(fields, "moves"), board = field_is_given(fields, "board");
    bool record = field_is_given(fields, "record");
    if (moves + board + record > 1)
        field_fail(fields, record ? "record" : "board", PROBLEM_CONTRADICTION,
                   "and \"%s\" both give the position; send one", moves ? "moves" : "board");
    if (!record && read_game_number(fields) && !field_is_default(fields, "game"))
        field_fail(fields, "game", PROBLEM_CONTRADICTION,
                   "chooses among a file's games; leave it out, or send \"record\"");
    if (fields->problem->kind) return false;

    game->move_count = 0;
    game->start = (Position){
        .size = stated.size == NOT_GIVEN ? DEFAULT_SIZE : stated.size,
        .rule = stated.rule == NOT_GIVEN ? RULE_FREESTYLE : (Rule)stated.rule,
        .to_play = !moves && stated.to_play == WHITE ? WHITE : BLACK,
    };
    if (envelope->in_batch && field_is_default(fields, "size")) stated.size = NOT_GIVEN;
    if (!(board    ? read_from_board(fields, stated, game)
          : record ? read_from_record(fields, stated, envelope, request)
                   : read_from_moves(fields, game)))
        return false;
    return turn_agrees(fields, stated.to_play, game) && read_then(fields, game);
}
