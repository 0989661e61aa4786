/* What the search has seen of a position without trying its moves. Deepening comes back to the same
 * positions at the edge of the tree, and a glance that settles one again saves making its move. */
#pragma once

#include "engine/eval/inference.h"

enum { GLANCE_SLOTS = 1 << 14 };

typedef enum {
    GLANCE_UNTHREATENED = 1 << 0,
    GLANCE_NO_WIN_BY_FOURS = 1 << 1,
    GLANCE_SEARCHED = 1 << 2, /* so the table knows better */
    /* The mover must block a four, and the rest is about the position after that. */
    GLANCE_AFTER_BLOCK = 1 << 3,
    GLANCE_CLOSE = 1 << 4, /* the evaluation is the network's close look */
} GlanceFact;

typedef struct {
    uint32_t key : 24, facts : 8;
    int16_t eval;
    int8_t rise, fall; /* a Swing */
} Glance;

static inline uint32_t glance_key(uint64_t hash) { return (uint32_t)(hash >> 40) | 1; }

static inline Glance glance_of(uint64_t hash, unsigned facts, Appraisal appraisal) {
    return (Glance){glance_key(hash) & 0xffffff, facts & 0xff, (int16_t)appraisal.score,
                    (int8_t)appraisal.swing.rise, (int8_t)appraisal.swing.fall};
}

static inline Glance *glance_slot(Glance *glances, uint64_t hash) {
    return &glances[hash & (GLANCE_SLOTS - 1)];
}

/* NULL if there is none. */
static inline Glance *glance_find(Glance *glances, uint64_t hash) {
    Glance *slot = glance_slot(glances, hash);
    return slot->key == glance_key(hash) ? slot : NULL;
}
