/* A dataset together with the data that it is checked against. */
#pragma once

#include "check/locate.h"
#include "engine/engine.h"

/* What a column's rules, taken together, say about it. */
typedef struct ColumnFacts {
    TypeKind needed_kind; /* What its rules need it to be, or TYPE_UNDECLARED if any text will do. */
    bool required;
    LIST(const Sentinels *) sentinels;
    const char *zone; /* Of its times that name no offset; NULL for UTC. */
} ColumnFacts;

typedef struct Subject {
    const Dataset *dataset;
    bool checked; /* Otherwise it is open only because another's rule leads to it. */
    bool foreign; /* It is not of the contract being checked. */
    Location location;
    TableRequest request;
    Table *table;       /* NULL if the data could not be opened. */
    const char *reason; /* Why not. */
    NameIndex facts;    /* By column path. */
    NameIndex columns;  /* The table's, as of the last subject_index_columns. */
} Subject;
typedef LIST(Subject *) SubjectList;

/* Fills in the facts, and the request's names and fields. */
Subject *subject_new(Engine *engine, const Dataset *dataset);
const ColumnFacts *subject_facts(const Subject *subject, const Column *column);
/* The kind as which text data's cells are read. */
TypeKind subject_kind(const Subject *subject, const Column *column);

void subject_index_columns(Arena *arena, Subject *subject);
/* The table's column for a top-level column of the contract. NULL if no file has it; a JSON key that no record has
 * is still a column, of nulls. */
const TableColumn *subject_find_column(const Subject *subject, const Column *column);
/* A reference into another file never ends at a dataset of this contract that happens to have the same name. */
Subject *subjects_find_referenced(SubjectList subjects, const Reference *reference);
/* Whether it lies within more columns than rules can reach through. */
bool column_is_too_deep(const Column *column);
