#pragma once

#include <time.h>

static inline double clock_ms(clockid_t source) {
    struct timespec time;
    clock_gettime(source, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* Every deadline in the program is a reading of this clock. */
static inline double now_ms(void) { return clock_ms(CLOCK_MONOTONIC); }
static inline double thread_cpu_ms(void) { return clock_ms(CLOCK_THREAD_CPUTIME_ID); }

/* The moment at which so much of the time from now to `deadline` will have passed. */
static inline double deadline_after_share(double deadline, double share) {
    double now = now_ms();
    return deadline > now ? now + share * (deadline - now) : deadline;
}
