#include "engine/search/task.h"

#include "engine/board/random.h"

const Network *task_network(const SearchTask *task) {
    return task->network ? task->network : &builtin_network;
}

const Tuning *task_tuning(const SearchTask *task) {
    return task->tuning ? task->tuning : &network_tuning;
}

uint64_t task_table_salt(const SearchTask *task) {
    uint64_t game = (uint64_t)task->position.size * RULE_COUNT + task->position.rule;
    uint64_t weights = task_network(task)->checksum;
    /* The salt decides which entries collide, so in a private table it must not vary by client. */
    uint64_t client = task->table && task->table->is_shared ? task->client : 0;
    return random_mix(random_mix(game << 32 | task->table_tag) ^ weights ^ client);
}

void sort_result_lines(SearchResult *result, int first) {
    SearchLine *lines = result->lines;
    for (int i = first + 1; i < result->line_count; i++) {
        SearchLine line = lines[i];
        int place = i;
        for (; place > first && lines[place - 1].score < line.score; place--)
            lines[place] = lines[place - 1];
        lines[place] = line;
    }
}
