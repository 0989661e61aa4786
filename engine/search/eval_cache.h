/* The eval cache: what the search has seen of a position without trying its moves. Deepening comes
 * back to the same positions at the edge of the tree, and an entry that settles one again saves
 * making its move. */
#pragma once

#include "engine/nnue/nnue.h"

enum { EVAL_CACHE_SLOTS = 1 << 14 };

typedef enum {
    CACHED_UNTHREATENED = 1 << 0,
    CACHED_NO_VCF = 1 << 1,
    CACHED_SEARCHED = 1 << 2, /* so the table knows better */
    /* The mover must block a four, and the rest is about the position after that. */
    CACHED_AFTER_BLOCK = 1 << 3,
    CACHED_SECOND_STAGE = 1 << 4, /* the evaluation is the network's second stage */
} CachedFact;

typedef struct {
    uint32_t key : 24, facts : 8;
    int16_t eval;
    int8_t rise, fall; /* an Uncertainty */
} CachedEval;

static inline uint32_t eval_cache_key(uint64_t hash) { return (uint32_t)(hash >> 40) | 1; }

static inline CachedEval cached_eval_of(uint64_t hash, unsigned facts, Evaluation evaluation) {
    return (CachedEval){eval_cache_key(hash) & 0xffffff, facts & 0xff, (int16_t)evaluation.score,
                        (int8_t)evaluation.uncertainty.rise, (int8_t)evaluation.uncertainty.fall};
}

static inline CachedEval *eval_cache_slot(CachedEval *eval_cache, uint64_t hash) {
    return &eval_cache[hash & (EVAL_CACHE_SLOTS - 1)];
}

/* NULL if there is none. */
static inline CachedEval *eval_cache_probe(CachedEval *eval_cache, uint64_t hash) {
    CachedEval *slot = eval_cache_slot(eval_cache, hash);
    return slot->key == eval_cache_key(hash) ? slot : NULL;
}
