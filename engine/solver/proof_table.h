/* What the prover remembers of positions. Private to engine/. */
#pragma once

#include <stddef.h>

#include "engine/solver/result.h"

enum { ENDLESS = 1 << 30 };

/* Estimates of the work left to prove the win, and to prove that there is none. */
typedef struct {
    int32_t proof, disproof;
} Numbers;

typedef struct {
    uint64_t key;
    Numbers numbers; /* of the search for a win within `bound` plies, if that is not 0 */
    uint32_t work;
    int16_t bound;
    int16_t listed;      /* how many moves that search had come to */
    int16_t plies, move; /* of the shortest proven win; 0 if there is none */
    int16_t ruled_out;   /* there is no win within so many plies */
} ProofEntry;

typedef struct {
    ProofEntry *entries; /* the owner's memory, zeroed */
    size_t bucket_count;
} ProofTable;

enum { PROOF_WAYS = 4 };

static inline ProofTable proof_table_in(void *memory, size_t bytes) {
    return (ProofTable){memory, bytes / (PROOF_WAYS * sizeof(ProofEntry))};
}

static inline ProofEntry *proof_bucket(const ProofTable *table, uint64_t key) {
    return &table->entries[((key >> 32) * table->bucket_count >> 32) * PROOF_WAYS];
}

/* All zero if there is none. */
static inline ProofEntry proof_table_find(const ProofTable *table, uint64_t key) {
    const ProofEntry *ways = proof_bucket(table, key);
    for (int i = 0; i < PROOF_WAYS; i++)
        if (ways[i].key == key) return ways[i];
    return (ProofEntry){0};
}

/* Proofs are kept longer, since lines are read back from them. */
static inline uint64_t proof_worth(const ProofEntry *entry) {
    return entry->plies ? 16 * ((uint64_t)entry->work + 1) : entry->work;
}

/* The key's entry, which replaces the least valuable one if it is new. */
static inline ProofEntry *proof_table_claim(ProofTable *table, uint64_t key) {
    ProofEntry *ways = proof_bucket(table, key), *victim = ways;
    for (int i = 0; i < PROOF_WAYS; i++) {
        if (ways[i].key == key) return &ways[i];
        if (proof_worth(&ways[i]) < proof_worth(victim)) victim = &ways[i];
    }
    *victim = (ProofEntry){.key = key, .work = 1};
    return victim;
}

static inline Proof proof_within(const ProofEntry *entry, int plies) {
    if (entry->plies && entry->plies <= plies)
        return (Proof){SOLVED_WIN, entry->plies, entry->move};
    return (Proof){.result = entry->ruled_out >= plies ? SOLVED_NONE : SOLVED_UNKNOWN};
}
