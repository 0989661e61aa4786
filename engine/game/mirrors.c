#include "engine/game/mirrors.h"

#include "engine/board/symmetry.h"

/* A turn of the whole board, and the shift that brings the stones back to where they were. */
typedef struct {
    Symmetry turn;
    int right, down;
} Mirror;

static Point reflect(Mirror mirror, Point point) {
    point = turn_point(mirror.turn, point);
    int x = point_x(point) + mirror.right, y = point_y(point) + mirror.down;
    bool is_on_board = x >= 0 && y >= 0 && x < mirror.turn.size && y < mirror.turn.size;
    return is_on_board ? point_at(x, y) : NO_POINT;
}

static bool keeps_stones(Mirror mirror, const PointSet *stones) {
    SetCursor cursor = set_cursor(stones);
    for (Point stone; (stone = set_next(&cursor));)
        if (!set_has(stones, reflect(mirror, stone))) return false;
    return true;
}

PointSet mirrors_of(const Position *position, Point point) {
    PointSet mirrors = {0};
    Point anchor = set_first(&position->stones[BLACK]);
    for (Symmetry turn = {position->size, 0}; turn.index < SYMMETRIES; turn.index++) {
        /* A shift keeps the order of points, so the first stone must land on the first. */
        PointSet turned = turn_set(turn, &position->stones[BLACK]);
        Point image = set_first(&turned);
        Mirror mirror = {turn, point_x(anchor) - point_x(image), point_y(anchor) - point_y(image)};
        if (keeps_stones(mirror, &position->stones[BLACK]) &&
            keeps_stones(mirror, &position->stones[WHITE]) && reflect(mirror, point))
            set_add(&mirrors, reflect(mirror, point));
    }
    return mirrors;
}

static int remoteness(Point point, int size) {
    return abs(2 * point_x(point) + 1 - size) + abs(2 * point_y(point) + 1 - size);
}

PointSet without_mirrors(const Position *position, const PointSet *points) {
    PointSet kept = {0}, left = *points;
    for (Point nearest; (nearest = set_first(&left));) {
        PointSet group = mirrors_of(position, nearest);
        set_intersect(&group, &left);
        SetCursor cursor = set_cursor(&group);
        for (Point point; (point = set_next(&cursor));)
            if (remoteness(point, position->size) < remoteness(nearest, position->size))
                nearest = point;
        set_add(&kept, nearest);
        set_subtract(&left, &group);
    }
    return kept;
}
