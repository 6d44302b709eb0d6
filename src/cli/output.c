#include "cli/output.h"

#include "cli/overwrite.h"
#include "report/escape.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool output_is_terminal(int descriptor) {
    return isatty(descriptor) && !text_equal(getenv("TERM"), "dumb");
}

bool output_is_merged(void) {
    return same_file("/dev/stdout", "/dev/stderr");
}

bool output_write(const char *path, const char *text, Error *error) {
    FILE *stream = path ? fopen(path, "w") : stdout;
    bool written = stream && fputs(text, stream) != EOF && fflush(stream) == 0;
    int cause = errno;
    if (path && stream && fclose(stream) != 0 && written) {
        written = false;
        cause = errno;
    }
    return written ||
           FAIL(error, TROTH_SYSTEM, "cannot write to %s: %s", path ? path : "standard output", strerror(cause));
}

void output_complain(Arena *arena, const char *message) {
    fprintf(stderr, "troth: %s\n", escape_visible(arena, message));
}
