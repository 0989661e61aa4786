/* FS05: its threat grids, its defence and its one-ply choice of move. docs/grids.md defines them,
 * and maps these names to those of FS05's guide. */
#pragma once

#include "engine/board/board.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { GRID_FLAG, GRID_SPOIL, GRID_WEIGHT, GRID_SPARE_FOUR, GRID_KINDS } GridKind;

/* Landmarks on the scale of GRID_FLAG. */
enum {
    FLAG_THREE = 100,
    FLAG_THREE_DILAY = 197,
    FLAG_THREE_DOUBLE_DILAY = 198,
    FLAG_THREE_DELAY = 199,
    FLAG_DOUBLE_THREE = 200,
    FLAG_FOUR = 1000,
    FLAG_FOUR_DILAY = 1097,
    FLAG_FOUR_DELAY = 1098,
    FLAG_FOUR_DOUBLE_DELAY = 1099,
    FLAG_FOUR_THREE = 1100,
    FLAG_OPEN_FOUR = 2000,
    FLAG_FIVE = 10000,
};

/* The kinds of square that are counted, in the order of their flags. */
typedef enum {
    SPECIAL_THREE_DILAY,
    SPECIAL_THREE_DOUBLE_DILAY,
    SPECIAL_THREE_DELAY,
    SPECIAL_DOUBLE_THREE,
    SPECIAL_FOUR_DILAY,
    SPECIAL_FOUR_DELAY,
    SPECIAL_FOUR_DOUBLE_DELAY,
    SPECIAL_FOUR_THREE,
    SPECIAL_OPEN_FOUR,
    SPECIAL_COUNT,
    SPECIAL_NONE = SPECIAL_COUNT,
} Special;

typedef struct {
    uint16_t grid[GRID_KINDS][POINT_COUNT];
    uint8_t lags[POINT_COUNT][DIRECTIONS];
    int counts[SPECIAL_COUNT];
    int max_flag;
    int max_spoil; /* over the points that the other side may play */
} SideGrids;

typedef struct {
    SideGrids side[2];
} Grids;

void grids_compute(const Board *board, Grids *grids);
Special special_of_flag(int flag);

/* The more-delay defence: the square that spoils most of the opponent's coming threats. */
typedef struct {
    int urgency;  /* the guide's baco: 0, 1 or 2 */
    Point square; /* NO_POINT when urgency is 0 */
} DelayDefence;

/* For the side to move. */
DelayDefence delay_defence(const Board *board, const Grids *grids);

typedef enum {
    REASON_OPENING,
    REASON_FIVE,
    REASON_BLOCK_FIVE,
    REASON_ATTACK,
    REASON_BLOCK_THREE,
    REASON_MORE_DELAY,
    REASON_BLOCK,
    REASON_BUILD,
    REASON_QUIET,
} Reason;

typedef struct {
    Point move;
    Reason reason;
} Fs05Choice;

/* `choices` holds at least one point, and only legal ones. `seed` breaks ties. */
Fs05Choice fs05_choose(const Board *board, const Grids *grids, const PointSet *choices,
                       uint64_t seed);

#ifdef __cplusplus
}
#endif
