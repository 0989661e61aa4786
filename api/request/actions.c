#include "api/request/actions.h"

#include "api/names.h"
#include "api/request/points.h"
#include "api/request/protocol.h"
#include "api/request/rulings.h"
#include "api/settings.h"
#include "api/text/text.h"

/* Returns how many points the field has, of which the first `room` are kept. */
static int read_stones(const Fields *fields, const char *name, int size, Point *points, int room) {
    const json_t *value = field_value(fields, name);
    if (!value) return 0;
    json_t *list = json_is_object(value) ? json_pack("[O]", value) : json_incref((json_t *)value);
    Game listed = {.start.size = size};
    read_moves(list, path_to_key(fields->path.text, name).text, &listed, fields->problem);
    json_decref(list);
    memcpy(points, listed.moves, (size_t)min_int(listed.move_count, room) * sizeof *points);
    return listed.move_count;
}

static bool read_action(const json_t *object, const char *path, int size, Action *action,
                        Problem *problem) {
    static const char *const known[] = {"swap", "place", "declare", "offer", "pick", NULL};
    Fields fields;
    *action = (Action){0};
    if (!fields_open(&fields, object, path, known, problem)) return false;
    field_bool(&fields, "swap", &action->swaps);
    action->place_count = read_stones(&fields, "place", size, action->places, MAX_PLACED);
    action->offer_count = read_stones(&fields, "offer", size, action->offers, MAX_OFFERS);
    if (read_stones(&fields, "pick", size, &action->pick, 1) > 1)
        field_fail(&fields, "pick", PROBLEM_ILLEGAL_MOVE, "must be one of the offered moves");
    /* The referee takes 0 for no number at all. */
    if (field_int(&fields, "declare", INT32_MIN, INT32_MAX, &action->declared) && !action->declared)
        action->declared = -1;
    if (problem->kind == PROBLEM_ILLEGAL_MOVE) problem->field[strlen(path)] = '\0';
    return !problem->kind;
}

bool read_opening(const Fields *fields, Opening *opening) {
    int kind = read_protocol(fields, false);
    const OpeningProtocol *protocol =
        &opening_protocols[kind == PROTOCOL_ABSENT ? PROTOCOL_SOOSYRV_8 : kind];
    int size = DEFAULT_SIZE, rule = protocol->is_for_renju ? RULE_RENJU : RULE_FREESTYLE;
    field_int(fields, "size", MIN_SIZE, MAX_SIZE, &size);
    field_choice(fields, "rule", rule_names, &rule);
    if (!protocol_fits_size(protocol, size))
        field_fail(fields, "size", PROBLEM_CONTRADICTION,
                   "is %d, but %s needs %s size of at least %d", size, protocol->name,
                   protocol->is_for_renju ? "an odd" : "a", protocol->least_size);
    const json_t *actions = field_value(fields, "actions");
    if (actions && !json_is_array(actions))
        field_fail(fields, "actions", PROBLEM_UNREADABLE_VALUE,
                   "must be a list of turns, such as [{\"place\":[\"h8\",\"h9\",\"j10\"]}]");
    if (fields->problem->kind) return false;
    *opening = opening_start(protocol, size, (Rule)rule);
    for (size_t i = 0; i < json_array_size(actions); i++) {
        Path path = path_to_index("/actions", i);
        Action action;
        if (!read_action(json_array_get(actions, i), path.text, size, &action, fields->problem))
            return false;
        Ruling ruling = opening_act(opening, &action);
        if (ruling.fault) return refuse_action(opening, ruling, i + 1, path.text, fields->problem);
    }
    return true;
}
