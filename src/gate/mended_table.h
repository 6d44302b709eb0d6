/* Rejected rows in a typed file, given to the gate again. */
#pragma once

#include "check/subject.h"

bool table_holds_rejected_rows(const Table *table);
/* Hides the gate's columns, and reads those that it had to write as text in the contract's types. */
bool mended_table_restore(Subject *subject, Engine *engine, Error *error);
