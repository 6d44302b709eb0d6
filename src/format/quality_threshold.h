/* The operators, unit and severity of an ODCS or DCS quality rule. */
#pragma once

#include "format/quality.h"

#define OPERATOR_KEYS                                                                                                  \
    "mustBe mustNotBe mustBeGreaterThan mustBeGreaterOrEqualTo mustBeLessThan mustBeLessOrEqualTo mustBeBetween "      \
    "mustNotBeBetween mustBeGreaterThanOrEqualTo mustBeLessThanOrEqualTo"

/* From the rule's node. False if it has no operator, and so keeps "must be 0". */
bool quality_threshold_read(Reader *reader, Rule *rule, const QualityStyle *style);
