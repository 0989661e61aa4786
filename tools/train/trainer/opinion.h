/* What the engine itself makes of a position, for holding its kernels to the trainer's model. */
#pragma once

#include "engine/nnue/network.h"
#include "engine/nnue/nnue.h"
#include "tools/train/trainer/stream.h"

typedef struct {
    Evaluation evaluations[HEADS];
    float draw_share;
    /* Of the moves asked about: without and with the line convolution. */
    int32_t policy[2][POINT_COUNT];
} Opinion;

/* `kernel` counts the paths that this processor can run, from 0. False past the last. The network
 * needs no alignment. */
bool opinion_of(const void *network, int kernel, const Sighting *sighting, const uint16_t *moves,
                int count, Opinion *opinion);
