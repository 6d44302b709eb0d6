/* What a user may choose about a run. */
#pragma once

#include "base/progress.h"
#include "contract/contract.h"
#include "source/source.h"

enum { DEFAULT_SAMPLES = 5, MOST_SAMPLES = 10000 };
#define DEFAULT_MEMORY_LIMIT ((uint64_t)256 << 20)

typedef struct RunOptions {
    StringList data;     /* Each is PATH or NAME=PATH. */
    StringList datasets; /* Check only these; empty for all. */
    const char *server;
    const char *data_format;
    TextOptions text;
    const char *where;
    int64_t now;
    size_t samples;
    OnFailure on_failure;  /* Overrides the contract's. */
    uint64_t memory_limit; /* Bytes for the keys of uniqueness rules, past which they go to disk. */
    unsigned threads;      /* 0 for one on each core. */
    bool plain_sql;        /* Use no C kernels: slower, and the same SQL that a database would get. */
    bool explain;          /* Keep each query in the result. */
    Progress progress;
} RunOptions;
