/* Self-play games as lists of indices into fitted_weights, read as one array of int16_t. */
#pragma once

#include "api/text/buffer.h"
#include "engine/eval/score.h"
#include "engine/eval/weights.h"

enum {
    WEIGHTS_PER_SET = sizeof(ColourWeights) / sizeof(int16_t),
    WEIGHT_COUNT = WEIGHT_SETS * WEIGHTS_PER_SET,
    TERMS_PER_MOVE = 4,
};
_Static_assert(WEIGHT_COUNT <= UINT16_MAX, "an index must fit a uint16_t");

typedef struct {
    size_t
        first_term; /* value_terms pairs of index and count; then each move's terms, best first */
    int value_terms, move_count;
    float result; /* for the mover */
    Score score;
    int stones;
    int choices_left; /* positions from here on, for both sides, that are neither forced nor decided
                       */
} Sample;

typedef struct {
    Buffer samples, terms;
} SampleSet;

static inline size_t sample_count(const SampleSet *set) {
    return set->samples.length / sizeof(Sample);
}
static inline Sample *sample_at(const SampleSet *set, size_t index) {
    return (Sample *)set->samples.data + index;
}

/* Every twentieth game is held out. Prints the cause and returns false if the file is at fault. */
bool samples_load(const char *path, SampleSet *training, SampleSet *held_out);
