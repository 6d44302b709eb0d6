/* A line on standard error that shows long work going on. It appears only on a terminal, and only after a second. */
#pragma once

#include "api/stopwatch.h"
#include "base/arena.h"

typedef struct ProgressBar {
    Arena *arena;
    Stopwatch stopwatch;
    double next_drawing; /* In seconds from the start. */
    bool enabled, drawn;
} ProgressBar;

ProgressBar progress_bar_start(Arena *arena);
/* `fraction` is negative when unknown. */
void progress_bar_update(ProgressBar *bar, const char *activity, double fraction);
void progress_bar_erase(ProgressBar *bar);
