/* A node's moves, handed out best first and sorted only as far as they are needed. */
#pragma once

#include "engine/nnue/kernels.h"

typedef struct {
    int count;
    int32_t keys[MAX_CELLS]; /* policy above the point */
} MoveList;

static inline int32_t move_list_key(Point move, int policy) { return policy * POINT_COUNT + move; }

/* Removes and returns the best move, or NO_POINT when none is left. */
static inline Point move_list_take(MoveList *list, int *policy) {
    if (!list->count) return NO_POINT;
    /* One pass that carries the larger key along, with no branch to mispredict. */
    int32_t best = list->keys[--list->count];
    for (int i = list->count - 1; i >= 0; i--) {
        int32_t key = list->keys[i];
        list->keys[i] = min_int(key, best);
        best = max_int(key, best);
    }
    Point move = best & (POINT_COUNT - 1);
    *policy = (best - move) / POINT_COUNT;
    return move;
}

/* The same order for the search's long lists, by the kernels. It leaves the list as it is. */
typedef struct {
    const Kernels *kernels;
    const MoveList *list;
    int left;
    int32_t last_key;
} MoveCursor;

static inline MoveCursor move_cursor(const MoveList *list, const Kernels *kernels) {
    return (MoveCursor){kernels, list, list->count, INT32_MAX};
}

static inline Point move_cursor_next(MoveCursor *cursor, int *policy) {
    if (!cursor->left) return NO_POINT;
    cursor->left--;
    cursor->last_key =
        cursor->kernels->best_below(cursor->list->keys, cursor->list->count, cursor->last_key);
    Point move = cursor->last_key & (POINT_COUNT - 1);
    *policy = (cursor->last_key - move) / POINT_COUNT;
    return move;
}
