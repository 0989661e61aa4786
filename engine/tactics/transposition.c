#include "engine/tactics/transposition.h"

#include <assert.h>
#include <limits.h>
#include <sys/mman.h>

enum {
    MIN_BYTES = 1 << 14,
    HUGE_PAGE_BYTES = 1 << 21,
    BYTES_PER_NODE = 6,
    GENERATIONS = 256,
    STORES_PER_REPORT = 512,
    SAMPLED_BUCKETS = 1 << 14,
    /* In depth: what an entry loses with each generation, and what a proof is worth. */
    WORTH_OF_A_GENERATION = 4 * ONE_PLY,
    WORTH_OF_A_PROOF = 8 * ONE_PLY,
    MUCH_DEEPER = 3 * ONE_PLY,
};

size_t tt_rounded_bytes(size_t bytes) {
    size_t size = MIN_BYTES;
    while (size <= bytes / 2) size *= 2;
    return size;
}

static bool map_buckets(TranspositionTable *table, size_t bytes) {
    size_t size = tt_rounded_bytes(bytes);
    /* Mapped pages come zeroed, cost nothing until touched, and go back to the system at once. */
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return false;
    *table = (TranspositionTable){.buckets = memory, .bucket_count = size / sizeof(Bucket)};
    return true;
}

static void use_huge_pages(const TranspositionTable *table, bool huge) {
    size_t size = table->bucket_count * sizeof(Bucket);
    if (size >= HUGE_PAGE_BYTES)
        madvise(table->buckets, size, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

bool tt_create(TranspositionTable *table, size_t bytes) {
    if (!map_buckets(table, bytes)) return false;
    use_huge_pages(table, true);
    return true;
}

bool tt_create_shared(TranspositionTable *table, size_t bytes) {
    if (!map_buckets(table, bytes)) return false;
    table->is_shared = true;
    /* With huge pages, the first search would fault in the whole table between two looks at the
     * clock. They are asked for once small ones have filled it. */
    use_huge_pages(table, false);
    return true;
}

void tt_destroy(TranspositionTable *table) {
    if (table->buckets) munmap(table->buckets, table->bucket_count * sizeof(Bucket));
    *table = (TranspositionTable){0};
}

size_t tt_bytes_for(double nodes, size_t most_bytes) {
    return (size_t)fmin(2 * nodes * BYTES_PER_NODE, (double)most_bytes);
}

void tt_age(TranspositionTable *table) { table->generation++; }

/* Wins are stored by their distance from the node, not from the root. */
static Score shifted(Score score, int plies) {
    if (!score_is_decisive(score)) return score;
    return score > 0 ? score + plies : score - plies;
}

static TtEntry unpack(uint64_t data) {
    return (TtEntry){
        .move = (Point)(data & 0xffff),
        .score = (int16_t)(data >> 16),
        .depth = (int16_t)(data >> 32),
        .bound = (Bound)((data >> 48) & 3),
    };
}

static uint64_t pack(TtEntry entry, unsigned generation) {
    return (uint64_t)entry.move | (uint64_t)(uint16_t)entry.score << 16 |
           (uint64_t)(uint16_t)entry.depth << 32 | (uint64_t)entry.bound << 48 |
           (uint64_t)generation << 56;
}

static uint64_t load(const _Atomic uint64_t *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

TtEntry tt_probe(const TranspositionTable *table, uint64_t hash, int ply) {
    const Bucket *bucket = tt_bucket(table, hash);
    for (int i = 0; i < SLOTS_PER_BUCKET; i++) {
        uint64_t data = load(&bucket->slots[i].data);
        if ((load(&bucket->slots[i].check) ^ data) != hash) continue;
        TtEntry entry = unpack(data);
        entry.score = shifted(entry.score, -ply);
        return entry;
    }
    return (TtEntry){.bound = BOUND_NONE};
}

/* Both are of one position. A proof is kept, since lines are read back from it. A presumed win or
 * loss must stay open to correction. */
static bool outweighs(const TranspositionTable *table, TtEntry old, TtEntry entry) {
    if (tt_is_proof(old)) return !tt_is_proof(entry) || abs(old.score) > abs(entry.score);
    return table->is_shared && old.depth > entry.depth + MUCH_DEEPER &&
           !score_is_decisive(old.score) && !score_is_decisive(entry.score);
}

void tt_store(TranspositionTable *table, uint64_t hash, int ply, TtEntry entry) {
    assert(entry.bound != BOUND_NONE && abs(entry.score) < SCORE_WIN);
    Bucket *bucket = tt_bucket(table, hash);
    unsigned generation = atomic_load_explicit(&table->generation, memory_order_relaxed);
    entry.score = shifted(entry.score, ply);
    int victim = 0, least_worth = INT_MAX;
    for (int i = 0; i < SLOTS_PER_BUCKET; i++) {
        uint64_t data = load(&bucket->slots[i].data);
        TtEntry old = unpack(data);
        if ((load(&bucket->slots[i].check) ^ data) == hash) {
            if (entry.move == NO_POINT) entry.move = old.move;
            if (outweighs(table, old, entry)) entry = old;
            victim = i;
            break;
        }
        int age = (int)((generation - (unsigned)(data >> 56)) % GENERATIONS);
        int worth = data ? old.depth - WORTH_OF_A_GENERATION * age : INT_MIN;
        if (tt_is_proof(old)) worth += WORTH_OF_A_PROOF;
        if (worth < least_worth) {
            least_worth = worth;
            victim = i;
        }
    }
    uint64_t data = pack(entry, generation % GENERATIONS);
    atomic_store_explicit(&bucket->slots[victim].data, data, memory_order_relaxed);
    atomic_store_explicit(&bucket->slots[victim].check, hash ^ data, memory_order_relaxed);
}

double tt_fill(const TranspositionTable *table) {
    size_t buckets = table->bucket_count < SAMPLED_BUCKETS ? table->bucket_count : SAMPLED_BUCKETS;
    int used = 0;
    for (const Bucket *bucket = table->buckets; bucket < table->buckets + buckets; bucket++)
        for (int i = 0; i < SLOTS_PER_BUCKET; i++) used += load(&bucket->slots[i].data) != 0;
    return used / (double)(buckets * SLOTS_PER_BUCKET);
}

TtEntry tt_view_probe(TtView *view, uint64_t hash, int ply) {
    TtEntry entry = tt_probe(view->table, hash ^ view->salt, ply);
    view->lookups++;
    view->hits += entry.bound != BOUND_NONE;
    return entry;
}

void tt_view_store(TtView *view, uint64_t hash, int ply, TtEntry entry) {
    tt_store(view->table, hash ^ view->salt, ply, entry);
    if (++view->stores == STORES_PER_REPORT) tt_view_flush(view);
}

void tt_view_flush(TtView *view) {
    TranspositionTable *table = view->table;
    table->lookups += view->lookups;
    table->hits += view->hits;
    /* A shared table's generation is as many stores as it has buckets: a quarter of a refill. */
    uint64_t before = atomic_fetch_add(&table->stores, view->stores);
    if (table->is_shared && before % table->bucket_count + view->stores >= table->bucket_count) {
        tt_age(table);
        if (before < table->bucket_count) use_huge_pages(table, true);
    }
    view->lookups = view->hits = view->stores = 0;
}
