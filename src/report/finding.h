/* Checks and diagnostics in one shape, worded for a reader, so that each format only has to lay them out. The text is
 * not yet escaped. */
#pragma once

#include "report/report.h"

typedef struct ShownRow {
    const Sample *sample;
    const char *position; /* "line 4", "part-2.parquet row 9"; empty when unknown. */
    const char *value;    /* Shortened, and quoted where its ends would not show; empty when there is none. */
} ShownRow;

typedef struct Finding {
    CheckOutcome outcome;
    bool fails_run;   /* It is a reason for the exit status not to be 0. */
    bool warns;       /* A warning, or a skip that makes the run warn. */
    const char *kind; /* A check's type or a diagnostic's code. */
    const char *id;
    const char *subject, *message;
    Place place;
    const char *place_label, *excerpt;        /* Each of these may be NULL. */
    const char *name, *filter, *help, *owner; /* And of these. */
    const char *columns;                      /* Those of a group that has several; otherwise NULL. */
    LIST(ShownRow) rows;
    const char *more_rows; /* "and 95 more rows", or NULL. */
} Finding;
typedef LIST(Finding) FindingList;

Finding finding_of_check(const Report *report, const ContractResult *contract, const Check *check);
Finding finding_of_diagnostic(const Report *report, const Diagnostic *diagnostic);

/* All of lint's; for verify only the errors, since warnings about a contract's wording are lint's business. */
FindingList findings_of_diagnostics(const Report *report);
/* The checks of every contract: failures, warnings, errors and skips in that order, and then passes if `with_passes`.
 * Unless the report is verbose, those that did not run for one and the same reason become one. */
FindingList findings_in_order(const Report *report, bool with_passes);

/* What the subject and message leave out, as lines of plain text. */
const char *finding_details(Arena *arena, const Finding *finding);
