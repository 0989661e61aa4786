/* The hash table. Threads may share one without locks: a slot stores its key XORed with its data,
 * so a torn write reads as a miss. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "engine/eval/score.h"

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    Point move;
    Score score;
    int depth;
    Bound bound; /* BOUND_NONE: not found */
} TableEntry;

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
} Table;

/* An empty table of at most `bytes`. False when memory is short. */
bool table_create(Table *table, size_t bytes);

/* The same for searches that know nothing of each other. It ages by how much is written to it, not
 * by table_age(), and a quick look at a position does not wipe out a much deeper look. */
bool table_create_shared(Table *table, size_t bytes);
void table_destroy(Table *table);

/* The size that a table of at most `bytes` really has. */
size_t table_rounded_bytes(size_t bytes);

enum { EXPECTED_NODES_PER_MS = 1500 };

/* The size worth having for a search of about so many nodes. */
size_t table_bytes_for(double nodes, size_t most_bytes);

/* Makes what is stored so far the first to be replaced. */
void table_age(Table *table);

TableEntry table_find(const Table *table, uint64_t hash, int ply);
void table_store(Table *table, uint64_t hash, int ply, TableEntry entry);

static inline Bucket *table_bucket(const Table *table, uint64_t hash) {
    return &table->buckets[hash & (table->bucket_count - 1)];
}

/* The share of the slots that are in use, from a sample. */
double table_fill(const Table *table);

/* One thread's use of a table. It counts by itself and reports now and then, so that threads do not
 * fight over the counters. */
typedef struct {
    Table *table;
    uint64_t salt; /* XORed into every hash */
    uint64_t lookups, hits, stores;
} TableView;

TableEntry table_view_find(TableView *view, uint64_t hash, int ply);
void table_view_store(TableView *view, uint64_t hash, int ply, TableEntry entry);
void table_view_flush(TableView *view);

static inline void table_view_prefetch(const TableView *view, uint64_t hash) {
    __builtin_prefetch(table_bucket(view->table, hash ^ view->salt));
}
