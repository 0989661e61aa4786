#include "engine/search/countermove_cache.h"

#include <pthread.h>
#include <string.h>

enum { PAGES = 32 };

struct CountermoveCache {
    pthread_mutex_t mutex;
    uint64_t keys[PAGES];
    Countermoves pages[PAGES];
};

CountermoveCache *countermove_cache_create(void) {
    CountermoveCache *countermove_cache = calloc(1, sizeof *countermove_cache);
    if (countermove_cache) pthread_mutex_init(&countermove_cache->mutex, NULL);
    return countermove_cache;
}

void countermove_cache_destroy(CountermoveCache *countermove_cache) {
    if (countermove_cache) pthread_mutex_destroy(&countermove_cache->mutex);
    free(countermove_cache);
}

void countermove_cache_clear(CountermoveCache *countermove_cache) {
    pthread_mutex_lock(&countermove_cache->mutex);
    memset(countermove_cache->keys, 0, sizeof countermove_cache->keys);
    pthread_mutex_unlock(&countermove_cache->mutex);
}

void countermove_cache_store(const SearchTask *task, const Board *board, Point chosen,
                             const Countermoves *countermoves) {
    CountermoveCache *countermove_cache = task->countermove_cache;
    if (!countermove_cache) return;
    uint64_t key = board->hash ^ task_table_salt(task) ^ stone_hash[board->to_play][chosen];
    pthread_mutex_lock(&countermove_cache->mutex);
    countermove_cache->keys[key % PAGES] = key;
    countermove_cache->pages[key % PAGES] = *countermoves;
    pthread_mutex_unlock(&countermove_cache->mutex);
}

void countermove_cache_probe(const SearchTask *task, const Board *board,
                             Countermoves *countermoves) {
    CountermoveCache *countermove_cache = task->countermove_cache;
    if (!countermove_cache) return;
    Colour them = opponent_of(board->to_play);
    uint64_t salted = board->hash ^ task_table_salt(task);
    SetCursor cursor = set_cursor(&task->position.stones[them]);
    pthread_mutex_lock(&countermove_cache->mutex);
    for (Point stone; (stone = set_next(&cursor));) {
        uint64_t key = salted ^ stone_hash[them][stone];
        if (countermove_cache->keys[key % PAGES] == key)
            *countermoves = countermove_cache->pages[key % PAGES];
    }
    pthread_mutex_unlock(&countermove_cache->mutex);
}
