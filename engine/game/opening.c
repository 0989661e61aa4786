#include "engine/game/opening.h"

#include "engine/game/mirrors.h"

bool protocol_fits_size(const OpeningProtocol *protocol, int size) {
    return size >= protocol->least_size && size <= MAX_SIZE &&
           (size % 2 || !protocol->is_for_renju);
}

Opening opening_start(const OpeningProtocol *protocol, int size, Rule rule) {
    return (Opening){protocol, protocol->steps, .position = {.size = size, .rule = rule}};
}

Colour opening_colour_of(const Opening *opening, Seat seat) {
    /* The fifth move is as good as made once it is offered. */
    Colour actor = opening->position.to_play;
    if (!set_is_empty(&opening->offered)) actor = opponent_of(actor);
    return seat == opening->to_act ? actor : opponent_of(actor);
}

const Step *opening_step_after(const Opening *opening, const Form *form) {
    return form->next ? &opening->protocol->steps[form->next] : NULL;
}

static bool is_in_zone(const Opening *opening, Zone zone, Point point) {
    int size = opening->position.size;
    /* An even board's centre is any of its middle four points. */
    if (zone.kind == ZONE_CENTRE)
        return abs(2 * point_x(point) + 1 - size) <= 1 && abs(2 * point_y(point) + 1 - size) <= 1;
    Point first = opening->move_count ? opening->moves[0] : point_at(size / 2, size / 2);
    return zone.kind == ZONE_ANYWHERE ||
           (zone.kind == ZONE_WITHIN) == (point_distance(point, first) <= zone.distance);
}

PointSet opening_zone_points(const Opening *opening, Zone zone) {
    PointSet points = {0};
    int size = opening->position.size;
    for (int y = 0; y < size; y++)
        for (Point point = point_at(0, y); point < point_at(size, y); point++)
            set_add_if(&points, point,
                       !position_stone(&opening->position, point) &&
                           is_in_zone(opening, zone, point));
    return points;
}

/* Four stones have at most four symmetries, so this many fifth moves can always be offered. */
static int surely_distinct_points(int size) { return (size * size - 4) / 4; }

int opening_most_declared(const Opening *opening, const Form *form) {
    return form->declares == ANY_NUMBER ? surely_distinct_points(opening->position.size)
                                        : form->declares;
}

int opening_offer_count(const Opening *opening, const Form *form) {
    int count = form->offers == AS_DECLARED ? opening->declared : form->offers;
    if (count <= surely_distinct_points(opening->position.size)) return count;
    PointSet empty = opening_zone_points(opening, (Zone){0});
    PointSet distinct = without_mirrors(&opening->position, &empty);
    return min_int(count, set_count(&distinct));
}

static const Form *form_of(const Opening *opening, const Action *action) {
    const Step *step = opening->step;
    for (const Form *form = step->forms; form < step->forms + step->count; form++)
        if (form->swaps == action->swaps && form->picks == !!action->pick &&
            form->places == action->place_count && !form->declares == !action->declared &&
            opening_offer_count(opening, form) == action->offer_count)
            return form;
    return NULL;
}

static Ruling check_point(const Opening *opening, Zone zone, Point point) {
    PointSet allowed = opening_zone_points(opening, zone);
    if ((unsigned)point >= POINT_COUNT) return (Ruling){ACTION_OUT_OF_ZONE, .point = PASS};
    if (set_has(&allowed, point)) return (Ruling){0};
    return (Ruling){position_stone(&opening->position, point) ? ACTION_OCCUPIED
                                                              : ACTION_OUT_OF_ZONE,
                    .point = point};
}

static Ruling place(Opening *opening, Zone zone, Point point) {
    Ruling ruling = check_point(opening, zone, point);
    if (ruling.fault) return ruling;
    position_play(&opening->position, point);
    opening->moves[opening->move_count++] = point;
    return ruling;
}

static Ruling pick(Opening *opening, Point point) {
    Ruling ruling = place(opening, (Zone){0}, point);
    if (!ruling.fault && !set_has(&opening->offered, point))
        return (Ruling){ACTION_NOT_OFFERED, .point = point};
    opening->offered = (PointSet){0};
    return ruling;
}

static Ruling offer(Opening *opening, Point point) {
    Ruling ruling = check_point(opening, (Zone){0}, point);
    if (ruling.fault) return ruling;
    PointSet twins = mirrors_of(&opening->position, point);
    set_intersect(&twins, &opening->offered);
    set_add(&opening->offered, point);
    return set_is_empty(&twins) ? ruling : (Ruling){ACTION_MIRRORED, point, set_first(&twins)};
}

Ruling opening_act(Opening *opening, const Action *action) {
    if (!opening->step) return (Ruling){.fault = ACTION_AFTER_END};
    const Form *form = form_of(opening, action);
    if (!form) return (Ruling){.fault = ACTION_WRONG_FORM};
    if (action->declared < 0 || action->declared > opening_most_declared(opening, form))
        return (Ruling){.fault = ACTION_WRONG_NUMBER};
    Opening after = *opening;
    Ruling ruling = form->picks ? pick(&after, action->pick) : (Ruling){0};
    for (int i = 0; i < form->places && !ruling.fault; i++)
        ruling = place(&after, form->zones[i], action->places[i]);
    for (int i = 0; i < action->offer_count && !ruling.fault; i++)
        ruling = offer(&after, action->offers[i]);
    if (ruling.fault) return ruling;
    if (action->declared) after.declared = action->declared;
    after.step = opening_step_after(opening, form);
    after.to_act = opening->to_act == FIRST_PLAYER ? SECOND_PLAYER : FIRST_PLAYER;
    *opening = after;
    return ruling;
}
