/* A set of points, one bit each. Iteration runs from the top row down, left to right. */
#pragma once

#include <string.h>

#include "engine/board/point.h"

enum {
    SET_WORDS = POINT_COUNT / 64,
    /* The words outside this range hold only walls. */
    SET_FIRST_WORD = REACH / 2,
    SET_END_WORD = (REACH + MAX_SIZE + 1) / 2,
};

typedef struct {
    uint64_t words[SET_WORDS];
} PointSet;

/* In halves, because compilers clear the whole with a string instruction that is slow to start. */
static inline void set_clear(PointSet *set) {
    memset(set->words, 0, sizeof *set / 2);
    memset(&set->words[SET_WORDS / 2], 0, sizeof *set / 2);
}

static inline uint64_t set_bit(Point point) { return UINT64_C(1) << (point & 63); }
static inline void set_add(PointSet *set, Point point) { set->words[point >> 6] |= set_bit(point); }
/* With no branch to mispredict. */
static inline void set_add_if(PointSet *set, Point point, bool condition) {
    set->words[point >> 6] |= (uint64_t)condition << (point & 63);
}
static inline void set_toggle_if(PointSet *set, Point point, bool condition) {
    set->words[point >> 6] ^= (uint64_t)condition << (point & 63);
}
static inline void set_remove(PointSet *set, Point point) {
    set->words[point >> 6] &= ~set_bit(point);
}
static inline bool set_has(const PointSet *set, Point point) {
    return (set->words[point >> 6] & set_bit(point)) != 0;
}

static inline void set_unite(PointSet *set, const PointSet *other) {
    for (int i = SET_FIRST_WORD; i < SET_END_WORD; i++) set->words[i] |= other->words[i];
}
static inline void set_intersect(PointSet *set, const PointSet *other) {
    for (int i = SET_FIRST_WORD; i < SET_END_WORD; i++) set->words[i] &= other->words[i];
}
static inline void set_subtract(PointSet *set, const PointSet *other) {
    for (int i = SET_FIRST_WORD; i < SET_END_WORD; i++) set->words[i] &= ~other->words[i];
}

/* One bit for each word that holds a point, so that sparse sets are walked with few branches. */
static inline unsigned set_used_words(const PointSet *set) {
    unsigned used = 0;
    for (int i = SET_FIRST_WORD; i < SET_END_WORD; i++) used |= (unsigned)(set->words[i] != 0) << i;
    return used;
}

static inline bool set_is_empty(const PointSet *set) { return set_used_words(set) == 0; }

static inline int set_count(const PointSet *set) {
    int count = 0;
    for (int i = SET_FIRST_WORD; i < SET_END_WORD; i++)
        count += __builtin_popcountll(set->words[i]);
    return count;
}

/* The set must hold the same points whenever the cursor is advanced. */
typedef struct {
    const PointSet *set;
    unsigned words_left;
    int base;
    uint64_t bits;
} SetCursor;

static inline SetCursor set_cursor(const PointSet *set) {
    SetCursor cursor = {set, set_used_words(set), 0, 0};
    return cursor;
}

/* NO_POINT at the end. */
static inline Point set_next(SetCursor *cursor) {
    if (!cursor->bits) {
        if (!cursor->words_left) return NO_POINT;
        int word = __builtin_ctz(cursor->words_left);
        cursor->words_left &= cursor->words_left - 1;
        cursor->base = word * 64;
        cursor->bits = cursor->set->words[word];
    }
    Point point = cursor->base + __builtin_ctzll(cursor->bits);
    cursor->bits &= cursor->bits - 1;
    return point;
}

static inline Point set_first(const PointSet *set) {
    SetCursor cursor = set_cursor(set);
    return set_next(&cursor);
}
