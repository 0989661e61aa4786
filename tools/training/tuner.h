/* Tunes the search by perturbing all its numbers at once (SPSA). Games 2n and 2n+1 share an
 * opening and a perturbation, with the colours swapped. */
#pragma once

#include <stdio.h>

#include "engine/board/position.h"
#include "engine/search/tuning.h"

enum { TUNED_NUMBERS = sizeof(Tuning) / sizeof(int) };

/* All zero stands for network_tuning. */
typedef struct {
    int seed;
    double offsets[TUNED_NUMBERS]; /* in perturbations */
} Tuner;

void tuner_deal(const Tuner *tuner, int game, Tuning sides[2]);
void tuner_learn(Tuner *tuner, int game, Status status);

/* In the form that engine/search/tuning.c holds. */
void tuner_print(const Tuner *tuner, FILE *out);
