#include "engine/game/opening.h"

#include "engine/board/point.h"

// clang-format off
enum { OVER };

#define CENTRE          {ZONE_CENTRE, 0}
#define ANYWHERE        {ZONE_ANYWHERE, 0}
#define INSIDE(side)    {ZONE_WITHIN, (side) / 2}
#define OUTSIDE(side)   {ZONE_BEYOND, (side) / 2}

#define SWAP            .swaps = true
#define PLACE(...)      .places = sizeof((Zone[]){__VA_ARGS__}) / sizeof(Zone), .zones = {__VA_ARGS__}
#define AN_OPENING      PLACE(CENTRE, INSIDE(3), INSIDE(5))
#define PICK_AND_PLACE  .picks = true, PLACE(ANYWHERE)

const OpeningProtocol opening_protocols[PROTOCOL_COUNT] = {
    [PROTOCOL_PRO] = {"pro", false, 6, {
        [0] = {1, {{PLACE(CENTRE), .next = 1}}},
        [1] = {1, {{PLACE(ANYWHERE), .next = 2}}},
        [2] = {1, {{PLACE(OUTSIDE(5)), .next = OVER}}},
    }, .stones = 3},
    [PROTOCOL_LONG_PRO] = {"long_pro", false, 8, {
        [0] = {1, {{PLACE(CENTRE), .next = 1}}},
        [1] = {1, {{PLACE(ANYWHERE), .next = 2}}},
        [2] = {1, {{PLACE(OUTSIDE(7)), .next = OVER}}},
    }, .stones = 3},
    [PROTOCOL_SWAP] = {"swap", false, MIN_SIZE, {
        [0] = {1, {{PLACE(ANYWHERE, ANYWHERE, ANYWHERE), .next = 1}}},
        [1] = {2, {{SWAP, .next = OVER}, {PLACE(ANYWHERE), .next = OVER}}},
    }, .stones = 3},
    [PROTOCOL_SWAP2] = {"swap2", false, MIN_SIZE, {
        [0] = {1, {{PLACE(ANYWHERE, ANYWHERE, ANYWHERE), .next = 1}}},
        [1] = {3, {{SWAP, .next = OVER}, {PLACE(ANYWHERE), .next = OVER},
                   {PLACE(ANYWHERE, ANYWHERE), .next = 2}}},
        [2] = {2, {{SWAP, .next = OVER}, {PLACE(ANYWHERE), .next = OVER}}},
    }, .stones = 5},
    [PROTOCOL_RIF] = {"rif", true, MIN_SIZE, {
        [0] = {1, {{AN_OPENING, .next = 1}}},
        [1] = {2, {{SWAP, .next = 2}, {PLACE(ANYWHERE), .next = 3}}},
        [2] = {1, {{PLACE(ANYWHERE), .next = 3}}},
        [3] = {1, {{.offers = 2, .next = 4}}},
        [4] = {1, {{PICK_AND_PLACE, .next = OVER}}},
    }, .stones = 5},
    [PROTOCOL_YAMAGUCHI] = {"yamaguchi", true, MIN_SIZE, {
        [0] = {1, {{AN_OPENING, .declares = ANY_NUMBER, .next = 1}}},
        [1] = {2, {{SWAP, .next = 2}, {PLACE(ANYWHERE), .next = 3}}},
        [2] = {1, {{PLACE(ANYWHERE), .next = 3}}},
        [3] = {1, {{.offers = AS_DECLARED, .next = 4}}},
        [4] = {1, {{PICK_AND_PLACE, .next = OVER}}},
    }, .stones = 5},
    [PROTOCOL_SOOSYRV_8] = {"soosyrv-8", true, MIN_SIZE, {
        [0] = {1, {{AN_OPENING, .next = 1}}},
        [1] = {2, {{SWAP, .next = 2}, {PLACE(ANYWHERE), .declares = 8, .next = 3}}},
        [2] = {1, {{PLACE(ANYWHERE), .declares = 8, .next = 3}}},
        [3] = {2, {{SWAP, .next = 4}, {.offers = AS_DECLARED, .next = 5}}},
        [4] = {1, {{.offers = AS_DECLARED, .next = 5}}},
        [5] = {1, {{PICK_AND_PLACE, .next = OVER}}},
    }, .stones = 5},
    [PROTOCOL_TARAGUCHI_10] = {"taraguchi-10", true, MIN_SIZE, {
        [0] = {1, {{PLACE(CENTRE), .next = 1}}},
        [1] = {2, {{SWAP, .next = 2}, {PLACE(INSIDE(3)), .next = 3}}},
        [2] = {1, {{PLACE(INSIDE(3)), .next = 3}}},
        [3] = {2, {{SWAP, .next = 4}, {PLACE(INSIDE(5)), .next = 5}}},
        [4] = {1, {{PLACE(INSIDE(5)), .next = 5}}},
        [5] = {2, {{SWAP, .next = 6}, {PLACE(INSIDE(7)), .next = 7}}},
        [6] = {1, {{PLACE(INSIDE(7)), .next = 7}}},
        [7] = {3, {{SWAP, .next = 8}, {PLACE(INSIDE(9)), .next = 9}, {.offers = 10, .next = 11}}},
        [8] = {1, {{PLACE(INSIDE(9)), .next = 9}}},
        [9] = {2, {{SWAP, .next = 10}, {PLACE(ANYWHERE), .next = OVER}}},
        [10] = {1, {{PLACE(ANYWHERE), .next = OVER}}},
        [11] = {1, {{PICK_AND_PLACE, .next = OVER}}},
    }, .stones = 5},
};
// clang-format on
