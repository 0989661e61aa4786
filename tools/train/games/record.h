/* A self-play game with what its searches found. A file is any number of these, one after another:
 * a GameHeader and its Steps, little-endian. So files can be joined with cat. */
#pragma once

#include <stdio.h>

#include "engine/board/position.h"
#include "engine/tactics/transposition.h"

enum {
    RECORD_MARK = 0x314b4d47, /* "GMK1" */
    MAX_STEPS = 1 << 16,
    MAX_BRANCH = 63,
    MAX_STEP_DEPTH = 15,
    /* Later moves are searched lightly, only to finish the game, and are not learnt from. */
    RECORD_TRAINING_PLIES = 120,
};

typedef struct {
    uint32_t mark, number, step_count;
    uint8_t size, rule, status, unused;
} GameHeader;

/* A move, and what the search made of the position after it. A move of the game has `branch` 0.
 * The steps after it are the top of that position's search tree, depth first, with `branch` as
 * their distance from it. */
typedef struct {
    uint16_t move : 10, branch : 6;
    uint16_t best : 10, bound : 2; /* BOUND_NONE where nothing was searched */
    uint16_t depth : 4;            /* in plies; only within a tree */
    int16_t score;
} Step;

_Static_assert(sizeof(Step) == 6 && sizeof(GameHeader) == 16, "these are a file format");

typedef struct {
    GameHeader header;
    Step steps[MAX_STEPS];
} Record;

void record_start(Record *record, int number, const Position *empty);
void record_add(Record *record, Point move, int branch);

/* Says what a search found in the position after the last step. */
void record_label(Record *record, TtEntry found);

bool record_write(FILE *out, const Record *record);

typedef enum { READ_GAME, READ_END, READ_CUT_SHORT, READ_DAMAGED } ReadResult;

/* Whether the move is to an empty point of the board. */
bool record_allows(const Position *position, Point move);

/* It checks the game's own moves. Checking the trees' would take longer than learning from them, so
 * that is left to whoever follows a branch. */
ReadResult record_read_next(FILE *in, Record *record);

/* Calls `visit` for each game. A last game that is cut short is passed over, since its run may
 * still be going. Prints the cause and returns false if the file is at fault. */
bool record_walk_file(const char *path, void (*visit)(void *context, const Record *record),
                      void *context);

/* The game's own moves. */
typedef struct {
    int count;
    const Step *steps[MAX_CELLS];
} MainLine;

void record_main_line(const Record *record, MainLine *line);

/* Games 2n and 2n+1 may share an opening, so they are held out together. */
static inline bool record_is_held_out(const Record *record) {
    return record->header.number / 2 % 20 == 0;
}

static inline Position record_empty_board(const Record *record) {
    return (Position){.size = record->header.size, .rule = (Rule)record->header.rule};
}
