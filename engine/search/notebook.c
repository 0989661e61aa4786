#include "engine/search/notebook.h"

#include <pthread.h>
#include <string.h>

enum { PAGES = 32 };

struct Notebook {
    pthread_mutex_t mutex;
    uint64_t keys[PAGES];
    Replies pages[PAGES];
};

Notebook *notebook_create(void) {
    Notebook *notebook = calloc(1, sizeof *notebook);
    if (notebook) pthread_mutex_init(&notebook->mutex, NULL);
    return notebook;
}

void notebook_destroy(Notebook *notebook) {
    if (notebook) pthread_mutex_destroy(&notebook->mutex);
    free(notebook);
}

void notebook_clear(Notebook *notebook) {
    pthread_mutex_lock(&notebook->mutex);
    memset(notebook->keys, 0, sizeof notebook->keys);
    pthread_mutex_unlock(&notebook->mutex);
}

void notebook_write(const SearchTask *task, const Board *board, Point chosen,
                    const Replies *replies) {
    Notebook *notebook = task->notebook;
    if (!notebook) return;
    uint64_t key = board->hash ^ task_table_salt(task) ^ stone_hash[board->to_play][chosen];
    pthread_mutex_lock(&notebook->mutex);
    notebook->keys[key % PAGES] = key;
    notebook->pages[key % PAGES] = *replies;
    pthread_mutex_unlock(&notebook->mutex);
}

void notebook_read(const SearchTask *task, const Board *board, Replies *replies) {
    Notebook *notebook = task->notebook;
    if (!notebook) return;
    Colour them = opponent_of(board->to_play);
    uint64_t salted = board->hash ^ task_table_salt(task);
    SetCursor cursor = set_cursor(&task->position.stones[them]);
    pthread_mutex_lock(&notebook->mutex);
    for (Point stone; (stone = set_next(&cursor));) {
        uint64_t key = salted ^ stone_hash[them][stone];
        if (notebook->keys[key % PAGES] == key) *replies = notebook->pages[key % PAGES];
    }
    pthread_mutex_unlock(&notebook->mutex);
}
