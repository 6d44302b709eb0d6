/* The parts of the reader for the Open Data Contract Standard, 3.0 to 3.2. */
#pragma once

#include "format/builder.h"
#include "format/quality.h"

typedef struct Odcs {
    Reader *reader;
    int minor; /* Of the declared version. */
    QualityStyle quality;
    KeyMembers primary_key; /* Of the object that is being read. */
} Odcs;

/* Declared versions lie, so a feature of a later one is a warning, and is read. */
void odcs_note_feature(Odcs *odcs, int since_minor, Span span, const char *feature);
void odcs_read_properties(Odcs *odcs, Column *parent, const YamlEntry *list);
/* `column` is NULL for an object's list, which is read once every object is. */
void odcs_read_relationships(Odcs *odcs, Column *column, const YamlEntry *list);
/* "schema/ID/properties/ID" as "object.property". Other text, and ids that lead nowhere, come back as they are. */
const char *odcs_element_by_name(Reader *reader, const char *element);
