/* How long work reports to its caller and learns that it should stop. */
#pragma once

#include "base/error.h"

typedef struct Progress {
    troth_progress callback; /* May be NULL. */
    void *context;
} Progress;

/* Call only on the caller's thread. Fails with TROTH_CANCELLED when asked to stop. */
static inline bool progress_report(const Progress *progress, const char *activity, double fraction, Error *error) {
    if (!progress || !progress->callback || progress->callback(progress->context, activity, fraction))
        return true;
    return FAIL(error, TROTH_CANCELLED, "stopped before the end");
}
