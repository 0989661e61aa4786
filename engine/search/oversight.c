#include "engine/search/oversight.h"

#include <math.h>

#include "engine/board/random.h"

/* Each multiplies the odds. They are a model of beginners, and were not fitted to any games. */
#define IF_OWN 0.08
#define IF_BROKEN 2.5
#define IF_DIAGONAL 1.7
#define FOR_EACH_POINT_AWAY 1.5
#define IF_A_FOUR 0.1 /* and the odds once more, so that all but the weakest see a four */

enum { FARTHEST = 4 };

/* The stones in a row that a move on one point would join. */
typedef struct {
    int count;
    Point stones[2 * REACH]; /* in order along the line */
    bool is_broken, is_diagonal;
} Row;

static Row row_through(const Board *board, Point point, Colour colour, int direction) {
    int step = direction_step(direction);
    Point first = point;
    while (board_stone(board, first - step) == stone_of(colour)) first -= step;
    Row row = {.is_diagonal = abs(step) != 1 && step != STRIDE};
    for (Point at = first; at == point || board_stone(board, at) == stone_of(colour); at += step)
        if (at != point && row.count < 2 * REACH) row.stones[row.count++] = at;
    row.is_broken = row.count && first != point && row.stones[row.count - 1] != point - step;
    return row;
}

static int distance_from_the_last_moves(const Board *board, const Row *row) {
    int distance = board->ply ? FARTHEST : 0;
    for (int back = 1; back <= min_int(board->ply, 2); back++)
        for (int i = 0; i < row->count; i++)
            distance =
                min_int(distance, point_distance(row->stones[i], board_recent_move(board, back)));
    return distance;
}

static double odds_against_seeing(const Board *board, const Row *row, Colour owner, Shape makes,
                                  double odds) {
    if (makes == SHAPE_FIVE) odds *= IF_A_FOUR * odds;
    if (owner == board->to_play) odds *= IF_OWN;
    if (row->is_broken) odds *= IF_BROKEN;
    if (row->is_diagonal) odds *= IF_DIAGONAL;
    return odds * pow(FOR_EACH_POINT_AWAY, distance_from_the_last_moves(board, row));
}

/* Two stones stay in sight, the last one played among them if it is in the row. */
static void forget_row(const Board *board, const Row *row, Oversight *missed) {
    int seen = 0;
    for (int i = 1; i < row->count; i++)
        if (row->stones[i] == board_recent_move(board, 1) ||
            row->stones[i] == board_recent_move(board, 2))
            seen = i - 1;
    for (int i = 0; i < row->count; i++)
        if (i != seen && i != seen + 1) set_add(&missed->stones, row->stones[i]);
}

typedef struct {
    const Board *board;
    double odds;
    uint64_t seed;
    Oversight missed, seen;
} Glimpse;

static void look_at(Glimpse *glimpse, Point point, Colour owner, Shape makes) {
    const Board *board = glimpse->board;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (board_shape(board, point, owner, direction) != makes) continue;
        Row row = row_through(board, point, owner, direction);
        /* Both ends of a row draw the same lot. */
        uint64_t lot = glimpse->seed + (uint64_t)(row.stones[0] * DIRECTIONS + direction);
        double against = odds_against_seeing(board, &row, owner, makes, glimpse->odds);
        bool is_seen = random_fraction(&lot) >= against / (1 + against);
        set_add(is_seen ? &glimpse->seen.points : &glimpse->missed.points, point);
        if (!is_seen) forget_row(board, &row, &glimpse->missed);
        for (int i = 0; is_seen && i < row.count; i++)
            set_add(&glimpse->seen.stones, row.stones[i]);
    }
}

static void look_for(Glimpse *glimpse, Shape makes) {
    for (Colour owner = BLACK; owner <= WHITE; owner++) {
        SetCursor cursor = set_cursor(&glimpse->board->threats.fours[owner]);
        for (Point point; (point = set_next(&cursor));) look_at(glimpse, point, owner, makes);
    }
}

Oversight oversight_draw(const Board *board, double odds, uint64_t seed) {
    Glimpse glimpse = {board, odds, .seed = seed};
    look_for(&glimpse, SHAPE_FIVE);
    look_for(&glimpse, SHAPE_OPEN_FOUR);
    /* Where two lines cross, the one that was seen stays whole. */
    set_subtract(&glimpse.missed.stones, &glimpse.seen.stones);
    set_subtract(&glimpse.missed.points, &glimpse.seen.points);
    return glimpse.missed;
}
