/* The moves that threads are searching just now, so that the others can take different ones first
 * (Weill's ABDADA). A claim that is lost or mistaken costs only time, so there are no locks. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { CLAIM_SLOTS = 1 << 12 };

typedef struct {
    _Atomic uint64_t hashes[CLAIM_SLOTS]; /* of the positions after the moves */
} Claims;

/* To refute a defence is other work than to search it. */
static inline uint64_t claim_of_defence(uint64_t hash) { return ~hash; }

/* False if another thread has it. */
static inline bool claim_take(Claims *claims, uint64_t hash) {
    _Atomic uint64_t *slot = &claims->hashes[hash % CLAIM_SLOTS];
    return atomic_exchange_explicit(slot, hash, memory_order_relaxed) != hash;
}

static inline void claim_release(Claims *claims, uint64_t hash) {
    atomic_store_explicit(&claims->hashes[hash % CLAIM_SLOTS], 0, memory_order_relaxed);
}
