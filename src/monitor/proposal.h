/* The rules that a profile supports, in no format's words. Each comes with its evidence, which holds no value from
 * the data; a rule whose evidence is NULL is not proposed. */
#pragma once

#include "monitor/profile.h"

typedef enum Fault { FAULT_NULL, FAULT_REPEAT, FAULT_MISMATCH } Fault;

/* For a rule that nearly holds. */
typedef struct Tolerance {
    Fault fault;
    const char *pattern; /* Of FAULT_MISMATCH. */
    const char *percent;
    const char *evidence;
} Tolerance;

typedef struct AllowedValue {
    const char *value;
    const char *doubt; /* Why it may be a fault, or NULL. */
} AllowedValue;

typedef struct Proposal Proposal;
typedef LIST(Proposal *) ProposalList;
struct Proposal {
    ColumnProfile *profile;
    StringList words; /* Of its name, or for items of their array's. */
    StringList remarks;
    ProposalList fields;
    Proposal *items;

    TypeKind kind; /* TYPE_UNDECLARED for none. TYPE_FLOAT only where text spells NaN or an infinity. */
    const char *type_evidence;
    const char *absence_evidence, *required_evidence, *key_evidence, *personal_evidence;
    const char *format, *format_evidence;
    const char *minimum, *maximum, *bounds_evidence;
    LIST(AllowedValue) values;
    const char *values_evidence;
    LIST(Tolerance) tolerances;
    bool personal; /* By its own evidence, or as a part of something that is. */
};

typedef struct Freshness {
    const char *column; /* NULL if none is fit for it. */
    int64_t days;
    bool holds; /* Now, with time to spare. */
    const char *evidence;
} Freshness;

typedef struct DatasetProposal {
    const Profile *profile;
    ProposalList columns;
    Freshness freshness;
} DatasetProposal;

/* May scan the table once more. It lives in the engine's arena. */
bool propose_rules(DatasetProposal *out, Profile *profile, int64_t now, Error *error);
