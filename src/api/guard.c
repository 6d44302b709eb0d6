#include "api/guard.h"

typedef struct Guarded {
    bool (*work)(void *call, Error *error);
    void *call;
    bool succeeded;
    Error error;
} Guarded;

static void run_work(void *context) {
    Guarded *guarded = context;
    guarded->succeeded = guarded->work(guarded->call, &guarded->error);
}

troth_status api_guard(Arena *arena, bool (*work)(void *call, Error *error), void *call, Error *error) {
    /* The status is set beforehand, so that a failure that gives no reason is still a failure. */
    Guarded guarded = {.work = work, .call = call, .error = {TROTH_SYSTEM, "failed for an unknown reason"}};
    if (!arena || !arena_guard(arena, run_work, &guarded))
        error_set(&guarded.error, TROTH_NO_MEMORY, "out of memory");
    if (guarded.succeeded)
        guarded.error = (Error){.status = TROTH_OK};
    if (error)
        *error = guarded.error;
    return guarded.error.status;
}
