/* The process's one memory budget. Buffers draw on it by themselves. Memory that is allocated
 * elsewhere, such as a search's or jansson's, is claimed before it is used. Any thread may call. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How full, in percent, the budget may be after a claim. Each kind of claim leaves room for those
 * below it, so that work which was let in can be finished, and moves are the last to be refused. */
typedef enum {
    NEED_LUXURY = 50,       /* it could do with less */
    NEED_INTAKE = 65,       /* it brings in large work */
    NEED_LARGE_SEARCH = 80, /* it can wait */
    NEED_LARGE_BUFFER = 90,
    NEED_SMALL_SEARCH = 91,
    NEED_ORDINARY_MOVE = 97,
    NEED_THREAD = 98, /* for a search that can then wait for the rest */
    NEED_SMALL_BUFFER = 100,
} Need;

/* There is no limit until this is called, which is done before any thread starts. */
void memory_set_limit(size_t bytes);
size_t memory_limit(void);
size_t memory_used(void);

/* The most that a claim could get now. */
size_t memory_room(Need need);

bool memory_claim(size_t bytes, Need need);
void memory_release(size_t bytes);

/* For what is small, bounded in number, and cannot be refused. */
void memory_charge(size_t bytes);

/* As realloc() and free(), but within the budget. */
void *memory_resize(void *block, size_t bytes);
void memory_free(void *block);

/* Counts this thread's refused claims and allocations. Work during which it changed may have lost
 * some of its input, so its result must give way to an error. */
unsigned memory_shortages(void);
void memory_note_shortage(void);
