#include "engine/search/table.h"

#include <limits.h>
#include <sys/mman.h>

enum { MIN_BYTES = 1 << 14, HUGE_PAGE_BYTES = 1 << 21, BYTES_PER_NODE = 6, GENERATIONS = 256 };

bool table_create(Table *table, size_t bytes) {
    size_t size = MIN_BYTES;
    while (size <= bytes / 2) size *= 2;
    /* Mapped pages come zeroed, cost nothing until touched, and go back to the system at once. */
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return false;
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE_BYTES) madvise(memory, size, MADV_HUGEPAGE);
#endif
    *table = (Table){.buckets = memory, .bucket_count = size / sizeof(Bucket)};
    return true;
}

void table_destroy(Table *table) {
    if (table->buckets) munmap(table->buckets, table->bucket_count * sizeof(Bucket));
    *table = (Table){0};
}

size_t table_bytes_for(double nodes, size_t most_bytes) {
    return (size_t)fmin(2 * nodes * BYTES_PER_NODE, (double)most_bytes);
}

void table_age(Table *table) { table->generation = (table->generation + 1) % GENERATIONS; }

/* Wins are stored by their distance from the node, not from the root. */
static Score shifted(Score score, int plies) {
    if (!score_is_decisive(score)) return score;
    return score > 0 ? score + plies : score - plies;
}

static TableEntry unpack(uint64_t data) {
    return (TableEntry){
        .move = (Point)(data & 0xffff),
        .score = (int16_t)(data >> 16),
        .depth = (int16_t)(data >> 32),
        .bound = (Bound)((data >> 48) & 3),
    };
}

static uint64_t pack(TableEntry entry, unsigned generation) {
    return (uint64_t)entry.move | (uint64_t)(uint16_t)entry.score << 16 |
           (uint64_t)(uint16_t)entry.depth << 32 | (uint64_t)entry.bound << 48 |
           (uint64_t)generation << 56;
}

static uint64_t load(const _Atomic uint64_t *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

TableEntry table_find(const Table *table, uint64_t hash, int ply) {
    const Bucket *bucket = table_bucket(table, hash);
    for (int i = 0; i < SLOTS_PER_BUCKET; i++) {
        uint64_t data = load(&bucket->slots[i].data);
        if ((load(&bucket->slots[i].check) ^ data) != hash) continue;
        TableEntry entry = unpack(data);
        entry.score = shifted(entry.score, -ply);
        return entry;
    }
    return (TableEntry){.bound = BOUND_NONE};
}

void table_store(Table *table, uint64_t hash, int ply, TableEntry entry) {
    enum { DEPTH_PER_GENERATION = 64 };
    Bucket *bucket = table_bucket(table, hash);
    int victim = 0, least_worth = INT_MAX;
    for (int i = 0; i < SLOTS_PER_BUCKET; i++) {
        uint64_t data = load(&bucket->slots[i].data);
        TableEntry old = unpack(data);
        if ((load(&bucket->slots[i].check) ^ data) == hash) {
            if (entry.move == NO_POINT) entry.move = old.move;
            victim = i;
            break;
        }
        int age = (int)((table->generation - (unsigned)(data >> 56)) % GENERATIONS);
        int worth = data ? old.depth - DEPTH_PER_GENERATION * age : INT_MIN;
        if (worth < least_worth) {
            least_worth = worth;
            victim = i;
        }
    }
    entry.score = shifted(entry.score, ply);
    uint64_t data = pack(entry, table->generation);
    atomic_store_explicit(&bucket->slots[victim].data, data, memory_order_relaxed);
    atomic_store_explicit(&bucket->slots[victim].check, hash ^ data, memory_order_relaxed);
}
