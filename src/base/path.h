/* Questions about a path. Each follows links. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* An empty path is the working folder. */
static inline bool path_is_folder(const char *path) {
    struct stat status;
    return stat(*path ? path : ".", &status) == 0 && S_ISDIR(status.st_mode);
}
