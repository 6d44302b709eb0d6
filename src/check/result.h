/* What a run found, as plain data. It is masked when built, and owns all its text. */
#pragma once

#include "base/diagnostic.h"
#include "troth.h"

typedef enum CheckOutcome { CHECK_PASSED, CHECK_SKIPPED, CHECK_WARNED, CHECK_FAILED, CHECK_ERROR } CheckOutcome;

#define MASKED_VALUE "***"

typedef struct Sample {
    const char *file;  /* NULL where the data is not in files. */
    uint64_t row;      /* From 1, within the file; 0 when unknown, as for a query's rows. */
    uint64_t line;     /* 0 outside text files. */
    const char *value; /* NULL for null. It is users' text, and may hold control characters. */
    const char *note;  /* "first seen on line 3", "has 4 fields where the header has 3". May be NULL. */
} Sample;

typedef struct Check {
    const char *id, *type;
    const char *dataset; /* NULL for a rule of the whole contract. */
    const char *column;  /* NULL for the dataset. */
    const char *name;    /* The author's name or description for the rule. May be NULL. */
    CheckOutcome outcome;
    bool skip_warns;     /* It was skipped because we cannot run it, which makes the run warn. */
    const char *value;   /* The number compared with the threshold, spelled as JSON allows. NULL if there is none. */
    const char *unit;    /* Of the value: "rows", "percent", "hours". May be NULL. */
    const char *message; /* Stands alone after the column's name: "2 of 8 rows are below the minimum of 0". */
    const char *help;    /* What may settle it. May be NULL. */
    const char *filter;  /* The conditions that narrowed its rows. May be NULL. */
    Place source;
    bool counts_rows; /* It names rows, so the next two apply. */
    uint64_t failed_rows, tested_rows;
    LIST(Sample) samples;
} Check;

typedef struct DatasetResult {
    const char *name;
    const char *location; /* NULL if no data was found for it. */
    size_t file_count;
    bool read; /* The data was read, so `rows` applies. */
    uint64_t rows, blank_lines;
    StringList notes;
} DatasetResult;

typedef struct ContractResult {
    const char *file;
    const char *id, *name, *version, *owner, *technical_owner; /* Each may be NULL. */
    LIST(DatasetResult) datasets;
    LIST(Check) checks; /* In the contract's order. */
    StringList queries; /* With `explain`. */
} ContractResult;

typedef enum Job { JOB_VERIFY, JOB_LINT, JOB_GATE, JOB_DRAFT } Job;

/* What became of a batch. */
typedef struct GateResult {
    const char *blocked_by;                    /* Why it did not go through; NULL if it did. */
    uint64_t accepted_rows, rejected_rows;     /* None is accepted from a blocked batch. */
    const char *accepted_file, *rejected_file; /* NULL where none was written. */
    StringList notes;
} GateResult;

struct troth_result {
    Arena *arena; /* Holds the result itself. */
    Job job;
    bool strict;
    int64_t now;
    double seconds;
    /* Faults of contracts, and whatever else kept one from being checked, such as a missing data file. */
    Diagnostics diagnostics;
    LIST(ContractResult *) contracts; /* For lint, one for each file, with no checks. */
    const GateResult *gate;           /* Of a gate that could check its batch. */
};
typedef struct troth_result Result;

typedef struct CheckCounts {
    size_t by_outcome[CHECK_ERROR + 1];
    size_t total;
} CheckCounts;

Result *result_new(Arena *arena, Job job);
CheckCounts result_counts(const Result *result);
/* Verify: an error outranks a failure, and a run with no check at all is an error; warnings about the contract's
 * wording change nothing. Lint: TROTH_FAILED if a contract is invalid, TROTH_ERROR if a path cannot be read. */
troth_outcome result_outcome(const Result *result);
bool result_has_warning(const Result *result); /* From a check. */
int result_exit_status(const Result *result);
const char *outcome_name(troth_outcome outcome);
const char *check_outcome_name(CheckOutcome outcome);

/* The code of a diagnostic about a path that cannot be read at all. */
#define CODE_UNREADABLE "unreadable-file"
