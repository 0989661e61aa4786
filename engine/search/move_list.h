/* A node's moves, handed out best first and sorted only as far as they are needed. */
#pragma once

#include "engine/board/board.h"

typedef struct {
    int count;
    int32_t keys[MAX_CELLS]; /* merit above the point */
} MoveList;

static inline int32_t move_list_key(Point move, int merit) { return merit * POINT_COUNT + move; }

/* Removes and returns the best move, or NO_POINT when none is left. */
static inline Point move_list_take(MoveList *list, int *merit) {
    if (!list->count) return NO_POINT;
    /* One pass that carries the larger key along, with no branch to mispredict. */
    int32_t best = list->keys[--list->count];
    for (int i = list->count - 1; i >= 0; i--) {
        int32_t key = list->keys[i];
        list->keys[i] = min_int(key, best);
        best = max_int(key, best);
    }
    Point move = best & (POINT_COUNT - 1);
    *merit = (best - move) / POINT_COUNT;
    return move;
}
