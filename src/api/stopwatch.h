/* Elapsed time, which no change of the clock disturbs. */
#pragma once

#include <time.h>

typedef struct Stopwatch {
    struct timespec started;
} Stopwatch;

static inline Stopwatch stopwatch_start(void) {
    Stopwatch stopwatch;
    clock_gettime(CLOCK_MONOTONIC, &stopwatch.started);
    return stopwatch;
}

static inline double stopwatch_seconds(Stopwatch stopwatch) {
    struct timespec now = stopwatch_start().started;
    return (double)(now.tv_sec - stopwatch.started.tv_sec) + (double)(now.tv_nsec - stopwatch.started.tv_nsec) / 1e9;
}
