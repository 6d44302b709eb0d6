/* Writing rows in another format than they came in, or from typed data, through the engine. */
#pragma once

#include "check/subject.h"
#include "gate/output.h"
#include "gate/verdicts.h"

typedef struct Conversion {
    Engine *engine;
    const Subject *subject;
    const Verdicts *verdicts;
    const Output *output;
    bool of_rejected;  /* Otherwise the accepted rows are written. */
    bool was_rejected; /* The data is rows that an earlier gate set aside. */
    uint64_t rows;     /* Written. */
    StringList notes;  /* Columns that had to be written as text, or under another name. */
} Conversion;

/* The engine's marked rows must be the rejected ones. */
bool convert_rows(Conversion *conversion, Error *error);

/* A column of the output. */
typedef struct Written {
    const char *name, *sql;
    const char *left_out; /* In JSON, the condition under which a record does not have the key. May be NULL. */
    bool is_declared;
} Written;
typedef LIST(Written) WrittenList;

/* spelling.c: a cell as the text of a CSV cell, and as JSON. */
const char *spelled_for_csv(const Sql *sql, const Cell *cell, bool from_json);
const char *spelled_for_json(const Sql *sql, const Cell *cell);
/* typing.c: the columns with types, wherever those change no value among the rows that are written. */
bool typed_columns(WrittenList *out, Conversion *conversion, const char *rows_written, Error *error);

bool is_written(const Table *table, const TableColumn *column);
const char *written_name(const TableColumn *column);
