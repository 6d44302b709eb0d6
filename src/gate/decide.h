/* From a dataset's checks to a verdict on each row. */
#pragma once

#include "check/examine.h"
#include "gate/options.h"
#include "gate/verdicts.h"

typedef struct Deciding {
    Session *session;
    Subject *subject;
    const Examination *examination;
    const GateOptions *options;
    Verdicts *verdicts;
    struct RowMarks *marks; /* What SQL sees as marked: the rejected rows, except while duplicates are ranked. */
} Deciding;

/* Whether setting aside the rows that a failed check names would mend it. */
bool failure_belongs_to_rows(const PlannedCheck *planned, const Check *check);

/* Rejects the rows of every failed check that has some. */
bool reject_failed_rows(const Deciding *deciding, Error *error);
/* Rejects only what is not a row at all. */
void reject_broken_rows(const Deciding *deciding);

/* A failed rule of uniqueness, and the set for the rows that it rejects. */
typedef struct KeyRule {
    SharerList sharers;
    RowSet *losers;
} KeyRule;
typedef LIST(KeyRule) KeyRuleList;

/* duplicates.c */
/* The ORDER BY list that puts the row to keep first, or NULL without --order-by. */
bool preference_order(const char **out, const Deciding *deciding, Error *error);
/* Call once the rows that break other rules are rejected. */
bool reject_duplicates(const Deciding *deciding, KeyRuleList rules, Error *error);
