/* Which rows are rejected, and why. */
#pragma once

#include "base/text.h"
#include "engine/row_set.h"

typedef struct Reason {
    Slice text;
    RowSet *rows;
} Reason;

typedef struct Verdicts {
    RowSet *rejected;
    LIST(Reason) reasons; /* In the contract's order. */
    size_t longest;       /* Of all a row's reasons together. */
    bool any_broken;      /* Some rejected row is not a row at all, so its text is kept instead. */
} Verdicts;

/* Returns the reason's own set, which is empty; the caller adds each of its rows to `rejected` too. */
RowSet *verdicts_add_reason(Verdicts *verdicts, Arena *arena, const char *text);
/* `out` holds `longest` bytes. Returns how many were written. Any thread may call it. */
size_t verdicts_write_reasons(char *out, const void *verdicts, uint64_t position);
