#include "api/read_position.h"

#include "api/names.h"
#include "api/read_board.h"
#include "api/read_points.h"

enum { DEFAULT_SIZE = 15, NOT_GIVEN = -1 };

typedef struct {
    int size, rule, to_play;
} Stated;

static bool size_agrees(const Fields *fields, int stated, int found, const char *source) {
    if (stated == NOT_GIVEN || stated == found) return true;
    return field_fail(fields, "size", PROBLEM_CONTRADICTION,
                      "is %d but the %s is %dx%d; leave it out", stated, source, found, found);
}

static bool read_from_board(const Fields *fields, Stated stated, Game *game) {
    Position *start = &game->start;
    if (!read_board(field_value(fields, "board"), start, fields->problem) ||
        !size_agrees(fields, stated.size, start->size, "board"))
        return false;
    int black = position_count(start, BLACK), white = position_count(start, WHITE);
    if (stated.to_play == NOT_GIVEN && black != white && black != white + 1)
        return field_fail(fields, "to_play", PROBLEM_MISSING_FIELD,
                          "is needed, because %d black and %d white stones fit neither side's turn",
                          black, white);
    start->to_play = (Colour)(stated.to_play == NOT_GIVEN ? black - white : stated.to_play);
    return game_replay(game, "/board", fields->problem);
}

static bool read_from_moves(const Fields *fields, Game *game) {
    const json_t *moves = field_value(fields, "moves");
    return (!moves || read_moves(moves, game, fields->problem)) &&
           game_replay(game, "/moves", fields->problem);
}

bool read_position(const Fields *fields, Request *request) {
    static const char *const sides[] = {"black", "white", "x", "o", NULL};
    Stated stated = {NOT_GIVEN, NOT_GIVEN, NOT_GIVEN};
    field_int(fields, "size", MIN_SIZE, MAX_SIZE, &stated.size);
    field_choice(fields, "rule", rule_names, &stated.rule);
    if (field_choice(fields, "to_play", sides, &stated.to_play)) stated.to_play %= 2;
    const json_t *moves = field_value(fields, "moves"), *board = field_value(fields, "board");
    if (moves && board)
        field_fail(fields, "board", PROBLEM_CONTRADICTION,
                   "and \"moves\" both give the position; send one");
    if (fields->problem->kind) return false;

    Game *game = &request->game;
    game->move_count = 0;
    game->start = (Position){
        .size = stated.size == NOT_GIVEN ? DEFAULT_SIZE : stated.size,
        .rule = stated.rule == NOT_GIVEN ? RULE_FREESTYLE : (Rule)stated.rule,
        .to_play = !moves && stated.to_play == WHITE ? WHITE : BLACK,
    };
    if (!(board ? read_from_board(fields, stated, game) : read_from_moves(fields, game)))
        return false;
    if (stated.to_play == NOT_GIVEN || (Colour)stated.to_play == game->position.to_play)
        return true;
    return field_fail(fields, "to_play", PROBLEM_CONTRADICTION,
                      "is %s, but after %d moves it is %s's turn; leave it out",
                      colour_names[stated.to_play], game->move_count,
                      colour_names[game->position.to_play]);
}
