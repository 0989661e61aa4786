/* Walks the positions in self-play games that are worth learning from. */
#pragma once

#include "engine/search/vcf.h"
#include "tools/training/record.h"

typedef struct {
    const Record *record;
    const Board *board; /* its ply is the index of the move to be played */
    bool held_out;      /* every twentieth game is */
    float result;       /* for the mover */
    PointSet moves;     /* that the search would order; none if the best move teaches nothing */
} Lesson;

/* Prints the cause and returns false if the file is at fault. */
bool positions_walk(const char *path, void (*visit)(void *context, const Lesson *lesson),
                    void *context);
