/* What the engine itself makes of a position, for holding its kernels to the trainer's model. */
#pragma once

#include "engine/eval/inference.h"
#include "engine/eval/network.h"
#include "tools/network/stream.h"

typedef struct {
    Appraisal appraisals[LOOKS];
    float draw_share;
    int32_t merits[2]
                  [POINT_COUNT]; /* of the moves asked about: without and with their neighbours */
} Opinion;

/* `kernel` counts the paths that this processor can run, from 0. False past the last. The network
 * needs no alignment. */
bool opinion_of(const void *network, int kernel, const Sighting *sighting, const uint16_t *moves,
                int count, Opinion *opinion);
