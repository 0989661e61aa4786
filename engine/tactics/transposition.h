/* The transposition table (TT). Threads may share one without locks: a slot stores its key XORed
 * with its data, so a torn write reads as a miss. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "engine/nnue/score.h"

/* Depths count in sixteenths of a ply. */
enum { ONE_PLY = 16 };

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    Point move;
    Score score;
    int depth;
    Bound bound; /* BOUND_NONE: not found */
} TtEntry;

static inline bool tt_is_proof(TtEntry entry) {
    return score_is_proven(entry.score) &&
           entry.bound & (entry.score > 0 ? BOUND_LOWER : BOUND_UPPER);
}

enum { SLOTS_PER_BUCKET = 4 };

typedef struct {
    struct {
        _Atomic uint64_t check, data;
    } slots[SLOTS_PER_BUCKET];
} Bucket;

typedef struct {
    Bucket *buckets;
    size_t bucket_count; /* a power of two */
    _Atomic unsigned generation;
    bool is_shared;
    _Atomic uint64_t lookups, hits, stores; /* as far as views have reported them */
} TranspositionTable;

/* An empty table of at most `bytes`. False when memory is short. */
bool tt_create(TranspositionTable *table, size_t bytes);

/* The same for searches that know nothing of each other. It ages by how much is written to it, not
 * by tt_age(), and a quick look at a position does not wipe out a much deeper look. */
bool tt_create_shared(TranspositionTable *table, size_t bytes);
void tt_destroy(TranspositionTable *table);

/* The size that a table of at most `bytes` really has. */
size_t tt_rounded_bytes(size_t bytes);

enum { EXPECTED_NODES_PER_MS = 1500 };

/* The size worth having for a search of about so many nodes. */
size_t tt_bytes_for(double nodes, size_t most_bytes);

/* Makes what is stored so far the first to be replaced. */
void tt_age(TranspositionTable *table);

TtEntry tt_probe(const TranspositionTable *table, uint64_t hash, int ply);
void tt_store(TranspositionTable *table, uint64_t hash, int ply, TtEntry entry);

static inline Bucket *tt_bucket(const TranspositionTable *table, uint64_t hash) {
    return &table->buckets[hash & (table->bucket_count - 1)];
}

/* The share of the slots that are in use, from a sample. */
double tt_fill(const TranspositionTable *table);

/* One thread's use of a table. It counts by itself and reports now and then, so that threads do not
 * fight over the counters. */
typedef struct {
    TranspositionTable *table;
    uint64_t salt; /* XORed into every hash */
    uint64_t lookups, hits, stores;
} TtView;

TtEntry tt_view_probe(TtView *view, uint64_t hash, int ply);
void tt_view_store(TtView *view, uint64_t hash, int ply, TtEntry entry);
void tt_view_flush(TtView *view);

static inline void tt_view_prefetch(const TtView *view, uint64_t hash) {
    __builtin_prefetch(tt_bucket(view->table, hash ^ view->salt));
}
