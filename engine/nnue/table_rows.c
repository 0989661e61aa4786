#include "engine/nnue/table_rows.h"

#define AT(dx, dy) [POINT_COUNT + (dy)*STRIDE + (dx)]
#define TURNS(dx, dy, kind) \
    AT(dx, dy) = (kind), AT(-(dy), dx) = (kind), AT(-(dx), -(dy)) = (kind), AT(dy, -(dx)) = (kind)
const uint8_t nearness_by_offset[2 * POINT_COUNT] = {
    TURNS(1, 0, 1), TURNS(1, 1, 1), TURNS(2, 0, 2), TURNS(2, 2, 2), TURNS(3, 0, 3),
    TURNS(3, 3, 3), TURNS(4, 0, 4), TURNS(4, 4, 4), TURNS(2, 1, 5), TURNS(1, 2, 5),
    TURNS(3, 1, 6), TURNS(1, 3, 6), TURNS(3, 2, 7), TURNS(2, 3, 7),
};
