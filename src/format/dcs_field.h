/* The fields of the Data Contract Specification, at any depth, with their `$ref`s followed. */
#pragma once

#include "format/builder.h"
#include "format/quality.h"

typedef struct Dcs {
    Reader *reader;
    QualityStyle quality;
    KeyMembers primary_key; /* Of the model that is being read. */
    YamlList expanding;     /* The definitions that the field at hand lies within. */
    size_t expanded;        /* How much `$ref`s have brought in so far, counted in keys and items. */
} Dcs;

void dcs_read_fields(Dcs *dcs, Column *parent, const YamlEntry *fields);
