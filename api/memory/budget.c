#include "api/memory/budget.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    /* So that an error or a health check can always be written. */
    NEVER_REFUSED_BYTES = 2 << 10,
    /* Enough for reading a batch of short lines. */
    SMALL_BUFFER_BYTES = 128 << 10,
};

static size_t limit = SIZE_MAX / 2;
static atomic_size_t used;
static _Thread_local unsigned shortages;

void memory_set_limit(size_t bytes) { limit = bytes; }
size_t memory_limit(void) { return limit; }
size_t memory_used(void) { return used; }
void memory_charge(size_t bytes) { used += bytes; }
void memory_release(size_t bytes) { used -= bytes; }
unsigned memory_shortages(void) { return shortages; }
void memory_note_shortage(void) { shortages++; }

static size_t room_after(size_t taken, Need need) {
    size_t allowed = limit / 100 * need;
    return taken < allowed ? allowed - taken : 0;
}

size_t memory_room(Need need) { return room_after(used, need); }

bool memory_claim(size_t bytes, Need need) {
    for (size_t taken = used; bytes <= room_after(taken, need);)
        if (atomic_compare_exchange_weak(&used, &taken, taken + bytes)) return true;
    shortages++;
    return false;
}

void *memory_resize(void *block, size_t bytes) {
    size_t before = malloc_usable_size(block), growth = bytes > before ? bytes - before : 0;
    if (bytes <= NEVER_REFUSED_BYTES) memory_charge(growth);
    else if (!memory_claim(growth,
                           bytes <= SMALL_BUFFER_BYTES ? NEED_SMALL_BUFFER : NEED_LARGE_BUFFER))
        return NULL;
    void *resized = realloc(block, bytes ? bytes : 1);
    shortages += !resized;
    used += (resized ? malloc_usable_size(resized) : before) - before - growth;
    return resized;
}

void memory_free(void *block) {
    if (!block) return;
    used -= malloc_usable_size(block);
    free(block);
}
