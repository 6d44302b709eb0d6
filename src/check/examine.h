/* Checking one dataset of an open contract. */
#pragma once

#include "check/measure.h"
#include "check/session.h"

typedef struct Examination {
    const Plan *plan; /* NULL if the data could not be read; the subject then has the reason. */
    Measures measures;
    Check *checks; /* One for each of the plan's, in the session's arena. */
} Examination;

/* Fails only when the run must end. */
bool examine(Examination *out, Session *session, Subject *subject, Error *error);
