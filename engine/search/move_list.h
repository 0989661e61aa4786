/* A node's moves, handed out best first and sorted only as far as they are needed. */
#pragma once

#include "engine/board/board.h"

typedef struct {
    int count;
    int32_t keys[MAX_CELLS]; /* merit above the point */
} MoveList;

static inline void move_list_add(MoveList *list, Point move, int merit) {
    list->keys[list->count++] = merit * POINT_COUNT + move;
}

/* Removes and returns the best move, or NO_POINT when none is left. */
static inline Point move_list_take(MoveList *list, int *merit) {
    if (!list->count) return NO_POINT;
    int best = 0;
    int32_t key = list->keys[0];
    for (int i = 1; i < list->count; i++) {
        bool better = list->keys[i] > key;
        best = better ? i : best;
        key = better ? list->keys[i] : key;
    }
    list->keys[best] = list->keys[--list->count];
    Point move = key & (POINT_COUNT - 1);
    *merit = (key - move) / POINT_COUNT;
    return move;
}
