/* SplitMix64: seeded, and the same on every machine. */
#pragma once

#include <stdint.h>

static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

static inline uint64_t random_next(uint64_t *state) {
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return random_mix(*state);
}

static inline int random_below(uint64_t *state, int bound) {
    return (int)(((random_next(state) >> 32) * (uint64_t)bound) >> 32);
}

/* Above 0 and below 1. */
static inline double random_fraction(uint64_t *state) {
    return ((double)(random_next(state) >> 12) + 0.5) * 0x1p-52;
}
