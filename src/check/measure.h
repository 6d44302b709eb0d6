/* Running a plan's metrics. */
#pragma once

#include "check/plan.h"

typedef struct Measure {
    Tally tally;       /* Of METRIC_ROWS. */
    const char *value; /* Of the others; NULL for null, or for a query with no row. */
    const char *error; /* Why it could not be measured. */
} Measure;

/* By the metric's name, so that what was measured for one plan serves the next. */
typedef struct Measures {
    NameIndex by_name;
} Measures;

typedef struct MeasureOptions {
    size_t samples;
    bool keeps_all; /* Of the rows that a check names, and not only the first. */
} MeasureOptions;

/* Measures what has not been yet. One metric's failure does not hide the others; this fails only when the data cannot
 * be read or the run must end. */
bool measure_plan(Measures *measures, Engine *engine, const Plan *plan, MeasureOptions options, Error *error);
const Measure *measure_of(const Measures *measures, const Metric *metric);
