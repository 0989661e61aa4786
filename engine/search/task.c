#include "engine/search/task.h"

#include "engine/board/random.h"

uint64_t task_table_salt(const SearchTask *task) {
    uint64_t game = (uint64_t)task->position.size * RULE_COUNT + task->position.rule;
    uint64_t weights = task->network->checksum;
    /* The salt decides which entries collide, so in a private table it must not vary by client. */
    uint64_t client = task->table && task->table->is_shared ? task->client : 0;
    return random_mix(random_mix(game << 32 | task->table_tag) ^ weights ^ client);
}
