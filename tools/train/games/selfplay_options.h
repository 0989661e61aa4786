/* selfplay's command line. */
#pragma once

#include "engine/search/tuning.h"
#include "tools/train/games/player.h"

typedef enum { MODE_GAMES, MODE_TUNE, MODE_MATCH, MODE_OPENINGS } Mode;

typedef struct {
    const char *network; /* NULL for the built-in one */
    Tuning tuning;
} Contestant;

typedef struct {
    Mode mode;
    const char *file;
    int count, seed, threads;
    GameTerms terms;
    Contestant own, rival;
} SelfplayOptions;

/* Prints the cause and returns false if they are at fault. */
bool selfplay_options_read(SelfplayOptions *options, int argc, char **argv);
