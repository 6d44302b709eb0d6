#include "cli/progress_bar.h"

#include "cli/output.h"
#include "report/escape.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\x1b[K"
/* A line that wrapped could not be erased, so a narrow terminal is told to cut it. */
#define WRAP_OFF "\x1b[?7l"
#define WRAP_ON "\x1b[?7h"

enum { BAR_WIDTH = 24 };
static const double first_drawing = 1.0, between_drawings = 0.1;

ProgressBar progress_bar_start(Arena *arena) {
    return (ProgressBar){.arena = arena,
                         .stopwatch = stopwatch_start(),
                         .next_drawing = first_drawing,
                         .enabled = output_is_terminal(STDERR_FILENO)};
}

static const char *gauge(Arena *arena, double fraction) {
    if (fraction < 0)
        return "";
    fraction = fraction < 1 ? fraction : 1;
    Buffer cells = {.arena = arena};
    for (int cell = 0; cell < BAR_WIDTH; cell++)
        buffer_add_char(&cells, cell < (int)(fraction * BAR_WIDTH) ? '#' : '.');
    return text_format(arena, "[%s] %3d%%  ", buffer_text(&cells), (int)(fraction * 100));
}

void progress_bar_update(ProgressBar *bar, const char *activity, double fraction) {
    double seconds = stopwatch_seconds(bar->stopwatch);
    if (!bar->enabled || seconds < bar->next_drawing)
        return;
    Arena *arena = arena_child(bar->arena);
    fprintf(stderr, ERASE_LINE WRAP_OFF "%s%ds  %s" WRAP_ON, gauge(arena, fraction), (int)seconds,
            escape_visible(arena, activity));
    arena_free(arena);
    bar->next_drawing = seconds + between_drawings;
    bar->drawn = true;
}

void progress_bar_erase(ProgressBar *bar) {
    if (bar->drawn)
        fputs(ERASE_LINE, stderr);
    bar->drawn = false;
}
