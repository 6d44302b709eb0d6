/* A column's type, from the ways in which formats declare it. */
#pragma once

#include "format/reader.h"

/* A type named as a database would, as in Soda and the short form. */
Type type_read_physical(Reader *reader, const YamlEntry *name, Span otherwise);
/* An ODCS or DCS type, where every name for a number takes any number. `standard_names` are the format's own. Either
 * entry may be NULL. A `format` that gives a date a time of day is left to constraints_read. */
Type type_read_logical(Reader *reader, const YamlEntry *logical, const YamlEntry *physical, const char *standard_names,
                       Span otherwise);
/* Sets the sizes that are given, and leaves those from the type's name otherwise. */
void type_read_size(Reader *reader, OptionalSize *size, const YamlEntry *entry);
/* Gives a column with no type the kind that its parts show. */
void type_assume(Type *type, TypeKind kind);
