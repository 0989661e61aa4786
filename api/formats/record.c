#include "api/formats/record.h"

void record_free(Record *record) {
    tree_free(&record->tree);
    facts_free(&record->facts);
    buffer_free(&record->warnings.sentences);
    memset(record, 0, offsetof(Record, game.moves));
}
