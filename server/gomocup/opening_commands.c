/* Gomocup's swap2, and Yixin-Board's swap2 and Soosyrv-8. Each command comes with the stones so
 * far, from which the turns that led to them are made up again. */
#include "engine/game/mirrors.h"
#include "server/gomocup/commands.h"

typedef struct {
    int count;
    Action actions[5];
} Turns;

static void add_turn(Turns *turns, Action action) { turns->actions[turns->count++] = action; }

static Action placing(const Point *points, int count) {
    Action action = {.place_count = count};
    memcpy(action.places, points, (size_t)count * sizeof *points);
    return action;
}

/* Leaves the brain's position as it is after the turn. Reports an error if it returns false. */
static bool decide(Protocol *protocol, ProtocolKind kind, const Turns *turns, Action *action) {
    protocol->colours_are_guessed = false;
    return !report_held_error(protocol) &&
           !report_error(protocol, brain_opening_turn(&protocol->brain, kind, turns->actions,
                                                      turns->count, protocol->asked, action));
}

static bool decide_swap2(Protocol *protocol, int stones, Action *action) {
    const Block *block = &protocol->block;
    if (stones && (block->count != stones || (stones != 3 && stones != 5)))
        return !report_error(protocol, "swap2 takes 0, 3 or 5 stones");
    Turns turns = {0};
    if (stones >= 3) add_turn(&turns, placing(block->points, 3));
    if (stones == 5) add_turn(&turns, placing(block->points + 3, 2));
    return decide(protocol, PROTOCOL_SWAP2, &turns, action);
}

static void on_swap2_board(Protocol *protocol) {
    Action action = {0};
    if (!decide_swap2(protocol, protocol->block.count, &action)) return;
    if (action.swaps) buffer_printf(&protocol->out, "SWAP");
    for (int i = 0; i < action.place_count; i++)
        buffer_printf(&protocol->out, "%s%d,%d", i ? " " : "", point_x(action.places[i]),
                      point_y(action.places[i]));
    buffer_printf(&protocol->out, "\n");
}

static void say_stones(Protocol *protocol, const char *dialect, int first, const Action *action) {
    for (int i = 0; i < action->place_count; i++) {
        buffer_printf(&protocol->out, "MESSAGE %s MOVE%d %d %d", dialect, first + i,
                      point_x(action->places[i]), point_y(action->places[i]));
        if (action->declared) buffer_printf(&protocol->out, " %d", action->declared);
        buffer_printf(&protocol->out, "\n");
    }
}

/* After a NO, Yixin-Board asks for the stones with another command. */
static void say_swap(Protocol *protocol, const char *question, const Action *action) {
    buffer_printf(&protocol->out, "MESSAGE %s %s\n", question, action->swaps ? "YES" : "NO");
}

static void on_swap2_offer(Protocol *protocol) {
    Action action = {0};
    if (decide_swap2(protocol, 0, &action)) say_stones(protocol, "SWAP2", 1, &action);
}

static void on_swap2_first_choice(Protocol *protocol) {
    Action action = {0};
    if (!decide_swap2(protocol, 3, &action)) return;
    if (action.place_count == 2) say_stones(protocol, "SWAP2", 4, &action);
    else say_swap(protocol, "SWAP2 SWAP1", &action);
}

static void on_swap2_second_choice(Protocol *protocol) {
    Action action = {0};
    if (decide_swap2(protocol, 5, &action)) say_swap(protocol, "SWAP2 SWAP2", &action);
}

/* If `has_stayed`, the question of a swap is already settled. A made-up swap leaves just that. */
static bool decide_soosyrv(Protocol *protocol, int stones, bool has_stayed, Action *action) {
    const Block *block = &protocol->block;
    if (stones && block->count != stones)
        return !report_error(protocol, "that is the wrong number of stones for this step");
    Turns turns = {0};
    if (stones >= 3) add_turn(&turns, placing(block->points, 3));
    if (stones == 4)
        add_turn(&turns, (Action){.place_count = 1, {block->points[3]}, protocol->number});
    if (has_stayed) add_turn(&turns, (Action){.swaps = true});
    return decide(protocol, PROTOCOL_SOOSYRV_8, &turns, action);
}

static void on_soosyrv_opening(Protocol *protocol) {
    Action action = {0};
    if (decide_soosyrv(protocol, 0, false, &action)) say_stones(protocol, "SOOSORV", 1, &action);
}

static void on_soosyrv_first_swap(Protocol *protocol) {
    Action action = {0};
    if (decide_soosyrv(protocol, 3, false, &action)) say_swap(protocol, "SOOSORV SWAP1", &action);
}

static void on_soosyrv_fourth(Protocol *protocol) {
    Action action = {0};
    if (decide_soosyrv(protocol, 3, true, &action)) say_stones(protocol, "SOOSORV", 4, &action);
}

static void on_soosyrv_second_swap(Protocol *protocol) {
    Action action = {0};
    if (decide_soosyrv(protocol, 4, false, &action)) say_swap(protocol, "SOOSORV SWAP2", &action);
}

static void on_soosyrv_offer(Protocol *protocol) {
    Action action = {0};
    if (!decide_soosyrv(protocol, 4, true, &action)) return;
    buffer_printf(&protocol->out, "MESSAGE SOOSORV MOVE5 REFRESH\n");
    for (int i = 0; i < action.offer_count; i++)
        buffer_printf(&protocol->out, "MESSAGE SOOSORV MOVE5 %d %d\n", point_x(action.offers[i]),
                      point_y(action.offers[i]));
    buffer_printf(&protocol->out, "MESSAGE SOOSORV MOVE5 DONE\n");
}

/* Yixin-Board lets its player offer moves that mirror each other, and would wait for ever after a
 * refusal. */
static Action distinct_offers(const Block *block, int size) {
    Position position = {.size = size};
    PointSet offered = {0};
    for (int i = 0; i < block->count; i++) {
        if (i < 4) position_play(&position, block->points[i]);
        else set_add(&offered, block->points[i]);
    }
    offered = without_mirrors(&position, &offered);
    Action action = {0};
    SetCursor cursor = set_cursor(&offered);
    for (Point point; action.offer_count < MAX_OFFERS && (point = set_next(&cursor));)
        action.offers[action.offer_count++] = point;
    return action;
}

static void on_soosyrv_pick(Protocol *protocol) {
    const Block *block = &protocol->block;
    Action offers = distinct_offers(block, protocol->brain.position.size), action = {0};
    Turns turns = {3,
                   {placing(block->points, 3),
                    {.place_count = 1, {block->points[3]}, offers.offer_count},
                    offers}};
    if (decide(protocol, PROTOCOL_SOOSYRV_8, &turns, &action))
        buffer_printf(&protocol->out, "MESSAGE SOOSORV MOVE5C %d %d\n", point_x(action.pick),
                      point_y(action.pick));
}

enum { DECIDES = NEEDS_A_GAME | SEARCHES };

const Command opening_commands[] = {
    {"SWAP2BOARD", on_swap2_board, DECIDES, FOLLOWED_BY_POINTS},
    {"YXSWAP2STEP1", on_swap2_offer, DECIDES, FOLLOWED_BY_NOTHING},
    /* These two come after a YXBOARD. */
    {"YXSWAP2STEP2", on_swap2_first_choice, DECIDES, FOLLOWED_BY_NOTHING},
    {"YXSWAP2STEP3", on_swap2_second_choice, DECIDES, FOLLOWED_BY_NOTHING},
    {"YXSOOSORVSTEP1", on_soosyrv_opening, DECIDES, FOLLOWED_BY_NOTHING},
    {"YXSOOSORVSTEP2", on_soosyrv_first_swap, DECIDES, FOLLOWED_BY_POINTS},
    {"YXSOOSORVSTEP3", on_soosyrv_fourth, DECIDES, FOLLOWED_BY_POINTS},
    {"YXSOOSORVSTEP4", on_soosyrv_second_swap, DECIDES, FOLLOWED_BY_POINTS},
    {"YXSOOSORVSTEP5", on_soosyrv_offer, DECIDES, FOLLOWED_BY_POINTS},
    {"YXSOOSORVSTEP6", on_soosyrv_pick, DECIDES, FOLLOWED_BY_POINTS},
    {0},
};
