#include "engine/tablegen/line_rules.h"

static bool binds_black(const LineJudge *judge) {
    return judge->rule == RULE_RENJU && judge->colour == BLACK;
}

static int run_length(const LineJudge *judge, Window window, int sign) {
    int length = 0;
    while (length < REACH && window_stone(window, sign * (length + 1)) == stone_of(judge->colour))
        length++;
    return length;
}

static bool wins(const LineJudge *judge, Window window) {
    int before = run_length(judge, window, -1), after = run_length(judge, window, 1);
    int length = before + 1 + after;
    if (length > 5)
        return judge->rule == RULE_FREESTYLE || judge->rule == RULE_CARO6 ||
               (judge->rule == RULE_RENJU && !binds_black(judge));
    if (length < 5) return false;
    Stone enemy = stone_of(opponent_of(judge->colour));
    return !rule_is_caro(judge->rule) || window_stone(window, -before - 1) != enemy ||
           window_stone(window, after + 1) != enemy;
}

static bool is_free(Window window, int distance) {
    return distance != 0 && window_stone(window, distance) == STONE_NONE;
}

/* One bit for each cell that would complete a win through the centre. */
static unsigned winning_cells(const LineJudge *judge, Window window) {
    unsigned cells = 0;
    for (int at = -4; at <= 4; at++)
        if (is_free(window, at) && wins(judge, window_with(window, at, stone_of(judge->colour))))
            cells |= 1U << (at + 4);
    return cells;
}

/* In caro one stone can stop two winning cells: it takes one and shuts the other's five. */
static bool can_be_stopped(const LineJudge *judge, Window window) {
    Stone enemy = stone_of(opponent_of(judge->colour));
    for (int at = -REACH; at <= REACH; at++)
        if (is_free(window, at) && !winning_cells(judge, window_with(window, at, enemy)))
            return true;
    return false;
}

static Shape shape_from_extensions(LineJudge *judge, Window window) {
    int count[SHAPE_COUNT] = {0};
    for (int at = -4; at <= 4; at++)
        if (is_free(window, at))
            count[judge_shape(judge, window_with(window, at, stone_of(judge->colour)))]++;
    int threes = count[SHAPE_THREE] + count[SHAPE_WIDE_THREE];
    if (count[SHAPE_OPEN_FOUR]) return count[SHAPE_OPEN_FOUR] > 1 ? SHAPE_WIDE_THREE : SHAPE_THREE;
    if (count[SHAPE_FOUR]) return SHAPE_CLOSED_THREE;
    if (threes) return threes > 3 ? SHAPE_WIDEST_TWO : threes == 3 ? SHAPE_WIDE_TWO : SHAPE_TWO;
    if (count[SHAPE_CLOSED_THREE]) return SHAPE_CLOSED_TWO;
    if (count[SHAPE_TWO] || count[SHAPE_WIDE_TWO] || count[SHAPE_WIDEST_TWO]) return SHAPE_ONE;
    return count[SHAPE_CLOSED_TWO] ? SHAPE_CLOSED_ONE : SHAPE_DEAD;
}

static Shape find_shape(LineJudge *judge, Window window) {
    if (wins(judge, window)) return SHAPE_FIVE;
    if (binds_black(judge) && run_length(judge, window, -1) + run_length(judge, window, 1) >= 5)
        return SHAPE_FOUL;
    unsigned cells = winning_cells(judge, window);
    if (!cells) return shape_from_extensions(judge, window);
    if (can_be_stopped(judge, window)) return SHAPE_FOUR;
    /* Only the two ends of one straight four lie five cells apart. */
    bool straight = (cells & (cells >> 5)) != 0;
    return binds_black(judge) && !straight ? SHAPE_FOUL : SHAPE_OPEN_FOUR;
}

static Lag find_lag(LineJudge *judge, Window window) {
    if (wins(judge, window)) return LAG_FIVE;
    int winning = __builtin_popcount(winning_cells(judge, window));
    if (winning) return winning > 1 ? LAG_OPEN_FOUR : LAG_FOUR;
    Lag best = LAG_NONE;
    for (int at = -4; at <= 4; at++) {
        if (!is_free(window, at)) continue;
        Lag next = judge_lag(judge, window_with(window, at, stone_of(judge->colour)));
        if (next > best) best = next;
    }
    if (best == LAG_OPEN_FOUR) return LAG_THREE;
    if (best == LAG_FOUR) return LAG_CLOSED_THREE;
    return best >= LAG_CLOSED_THREE ? LAG_TWO : LAG_NONE;
}

static int state_of(const LineJudge *judge, Window window) {
    return judge->state_before[window & (HALF_KEYS - 1)] * HALF_STATES +
           judge->state_after[window >> (2 * REACH + 2)];
}

Shape judge_shape(LineJudge *judge, Window window) {
    uint8_t *known = &judge->known_shape[state_of(judge, window)];
    if (!*known) *known = (uint8_t)(find_shape(judge, window) + 1);
    return (Shape)(*known - 1);
}

Lag judge_lag(LineJudge *judge, Window window) {
    uint8_t *known = &judge->known_lag[state_of(judge, window)];
    if (!*known) *known = (uint8_t)(find_lag(judge, window) + 1);
    return (Lag)(*known - 1);
}
