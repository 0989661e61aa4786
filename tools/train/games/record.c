#include "tools/train/games/record.h"

#include <assert.h>
#include <string.h>

#include "engine/search/tuning.h"

void record_start(Record *record, int number, const Position *empty) {
    record->header = (GameHeader){RECORD_MARK, (uint32_t)number, .size = (uint8_t)empty->size,
                                  .rule = (uint8_t)empty->rule};
}

void record_add(Record *record, Point move, int branch) {
    assert(record->header.step_count < MAX_STEPS && branch <= MAX_BRANCH);
    record->steps[record->header.step_count++] =
        (Step){.move = (unsigned)move & (POINT_COUNT - 1), .branch = (unsigned)branch & MAX_BRANCH};
}

void record_label(Record *record, TtEntry found) {
    Step *step = &record->steps[record->header.step_count - 1];
    step->best = (unsigned)found.move & (POINT_COUNT - 1);
    step->bound = found.bound & BOUND_EXACT;
    step->depth = (unsigned)clamp_int(found.depth / ONE_PLY, 0, MAX_STEP_DEPTH) & MAX_STEP_DEPTH;
    step->score = (int16_t)found.score;
}

bool record_write(FILE *out, const Record *record) {
    return fwrite(record, offsetof(Record, steps) + record->header.step_count * sizeof(Step), 1,
                  out) == 1;
}

bool record_allows(const Position *position, Point move) {
    int x = point_x(move), y = point_y(move);
    return x >= 0 && y >= 0 && x < position->size && y < position->size &&
           !position_stone(position, move);
}

static bool has_sound_main_line(const Record *record) {
    Position position = record_empty_board(record);
    for (const Step *step = record->steps; step < record->steps + record->header.step_count;
         step++) {
        if (step->branch) continue;
        if (!record_allows(&position, step->move)) return false;
        position_play(&position, step->move);
    }
    return true;
}

ReadResult record_read_next(FILE *in, Record *record) {
    GameHeader *header = &record->header;
    const uint32_t mark = RECORD_MARK;
    size_t bytes = fread(header, 1, sizeof *header, in);
    if (ferror(in) || memcmp(header, &mark, bytes < sizeof mark ? bytes : sizeof mark) != 0)
        return READ_DAMAGED;
    if (bytes < sizeof *header) return bytes ? READ_CUT_SHORT : READ_END;
    if (header->step_count > MAX_STEPS || header->size < MIN_SIZE || header->size > MAX_SIZE ||
        header->rule >= RULE_COUNT || header->status > STATUS_DRAW)
        return READ_DAMAGED;
    if (fread(record->steps, sizeof(Step), header->step_count, in) < header->step_count)
        return READ_CUT_SHORT;
    return has_sound_main_line(record) ? READ_GAME : READ_DAMAGED;
}

bool record_walk_file(const char *path, void (*visit)(void *context, const Record *record),
                      void *context) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return false;
    }
    Record *record = malloc(sizeof *record);
    if (!record) abort();
    ReadResult result = READ_END;
    int count = 0;
    for (; (result = record_read_next(file, record)) == READ_GAME; count++) visit(context, record);
    if (result == READ_DAMAGED)
        fprintf(stderr, "%s: record %d is not a self-play game\n", path, count + 1);
    free(record);
    fclose(file);
    return result != READ_DAMAGED;
}

void record_main_line(const Record *record, MainLine *line) {
    line->count = 0;
    for (uint32_t i = 0; i < record->header.step_count; i++)
        if (!record->steps[i].branch) line->steps[line->count++] = &record->steps[i];
}
