/* FS05's value of a square along one line. docs/grids.md defines it. */
#pragma once

#include "engine/board/line.h"

typedef enum {
    LAG_NONE,
    LAG_TWO,
    LAG_CLOSED_THREE,
    LAG_THREE,
    LAG_FOUR,
    LAG_OPEN_FOUR,
    LAG_FIVE,
    LAG_COUNT,
} Lag;

/* Black's lag in the low four bits, White's in the high four. */
extern const uint8_t lag_table[RULE_COUNT][WINDOW_STATES];

static inline Lag window_lag(Rule rule, Window window, Colour colour) {
    return (Lag)((lag_table[rule][window_state(window)] >> (4 * colour)) & 15);
}

static inline int lag_value(Lag lag) {
    static const int values[LAG_COUNT] = {0, 1, 10, 100, 1000, 2000, 10000};
    return values[lag];
}
