#include "tests/support/plain.h"

static Stone stone_at(const Position *position, Point point) {
    if (point < 0 || point >= POINT_COUNT) return STONE_WALL;
    int x = point_x(point), y = point_y(point);
    if (x < 0 || y < 0 || x >= position->size || y >= position->size) return STONE_WALL;
    return position_stone(position, point);
}

bool plain_is_empty(const Position *position, Point point) {
    return stone_at(position, point) == STONE_NONE;
}

static Position with(const Position *position, Point point, Colour colour) {
    Position next = *position;
    set_add(&next.stones[colour], point);
    return next;
}

static int run(const Position *position, Point point, Colour colour, int step) {
    int length = 0;
    while (stone_at(position, point + (length + 1) * step) == stone_of(colour)) length++;
    return length;
}

static int row_length(const Position *position, Point point, Colour colour, int step) {
    return run(position, point, colour, -step) + 1 + run(position, point, colour, step);
}

static bool wins_along(const Position *position, Point point, Colour colour, int step) {
    int length = row_length(position, point, colour, step);
    Stone enemy = stone_of(opponent_of(colour));
    switch (position->rule) {
    case RULE_FREESTYLE: return length >= 5;
    case RULE_STANDARD: return length == 5;
    case RULE_RENJU: return colour == WHITE ? length >= 5 : length == 5;
    default:
        if (length > 5) return position->rule == RULE_CARO6;
        return length == 5 &&
               (stone_at(position, point - (run(position, point, colour, -step) + 1) * step) !=
                    enemy ||
                stone_at(position, point + (run(position, point, colour, step) + 1) * step) !=
                    enemy);
    }
}

bool plain_wins(const Position *position, Point point, Colour colour) {
    for (int d = 0; d < DIRECTIONS; d++)
        if (wins_along(position, point, colour, direction_step(d))) return true;
    return false;
}

static int completions(const Position *position, Point point, Colour colour, int step) {
    int count = 0;
    for (int at = -4; at <= 4; at++) {
        if (!at || !plain_is_empty(position, point + at * step)) continue;
        Position next = with(position, point + at * step, colour);
        count += wins_along(&next, point, colour, step);
    }
    return count;
}

static Shape four_shape(const Position *position, Point point, Colour colour, int step) {
    bool bound = position->rule == RULE_RENJU && colour == BLACK;
    if (wins_along(position, point, colour, step)) return SHAPE_FIVE;
    if (bound && row_length(position, point, colour, step) > 5) return SHAPE_FOUL;
    if (!completions(position, point, colour, step)) return SHAPE_DEAD;
    for (int at = -5; at <= 5; at++) {
        if (!at || !plain_is_empty(position, point + at * step)) continue;
        Position blocked = with(position, point + at * step, opponent_of(colour));
        if (!completions(&blocked, point, colour, step)) return SHAPE_FOUR;
    }
    return bound && row_length(position, point, colour, step) != 4 ? SHAPE_FOUL : SHAPE_OPEN_FOUR;
}

Shape plain_shape(const Position *position, Point point, Colour colour, int direction) {
    int step = direction_step(direction);
    Shape shape = four_shape(position, point, colour, step);
    if (shape != SHAPE_DEAD) return shape;
    for (int at = -4; at <= 4; at++) {
        if (!at || !plain_is_empty(position, point + at * step)) continue;
        Position next = with(position, point + at * step, colour);
        Shape extended = four_shape(&next, point, colour, step);
        if (extended == SHAPE_OPEN_FOUR) return SHAPE_THREE;
        if (extended == SHAPE_FOUR) shape = SHAPE_CLOSED_THREE;
    }
    return shape;
}

static bool makes_real_three(const Position *position, Point point, int step) {
    Position placed = with(position, point, BLACK);
    for (int at = -4; at <= 4; at++) {
        Point extension = point + at * step;
        if (!plain_is_empty(&placed, extension)) continue;
        Position extended = with(position, extension, BLACK);
        if (four_shape(&extended, point, BLACK, step) == SHAPE_OPEN_FOUR &&
            !plain_wins(&placed, extension, BLACK) && plain_foul(&placed, extension) == FOUL_NONE)
            return true;
    }
    return false;
}

Foul plain_foul(const Position *position, Point point) {
    if (position->rule != RULE_RENJU || plain_wins(position, point, BLACK)) return FOUL_NONE;
    int fours = 0, threes = 0, real_threes = 0;
    Shape shapes[DIRECTIONS];
    for (int d = 0; d < DIRECTIONS; d++) {
        if (row_length(position, point, BLACK, direction_step(d)) > 5) return FOUL_OVERLINE;
        shapes[d] = plain_shape(position, point, BLACK, d);
        fours += shapes[d] == SHAPE_FOUL ? 2 : shape_is_four(shapes[d]);
        threes += shapes[d] == SHAPE_THREE;
    }
    if (fours > 1) return FOUL_DOUBLE_FOUR;
    for (int d = 0; d < DIRECTIONS && threes > 1; d++)
        real_threes +=
            shapes[d] == SHAPE_THREE && makes_real_three(position, point, direction_step(d));
    return real_threes > 1 ? FOUL_DOUBLE_THREE : FOUL_NONE;
}

bool plain_allows(const Position *position, Point point, Colour colour) {
    return plain_is_empty(position, point) &&
           (colour == WHITE || plain_foul(position, point) == FOUL_NONE);
}
