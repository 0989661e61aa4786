/* Tunes the search by perturbing all its numbers at once (SPSA). Games 2n and 2n+1 share an
 * opening and a perturbation, with the colours swapped. */
#pragma once

#include "engine/board/position.h"
#include "tools/train/games/tuning_file.h"

typedef struct {
    Tuning start;
    int seed, games;
    double offsets[TUNED_NUMBERS]; /* in steps */
    /* The offsets wander, so the result is their mean, in which later games weigh more. */
    double mean_offsets[TUNED_NUMBERS];
} Tuner;

void tuner_deal(const Tuner *tuner, int game, Tuning sides[2]);
void tuner_learn(Tuner *tuner, int game, Status status);
Tuning tuner_result(const Tuner *tuner);
