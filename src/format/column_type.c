#include "format/column_type.h"

#include "base/words.h"

#include <string.h>

static const char common_names[] = "string varchar text integer bigint smallint number decimal numeric float double "
                                   "boolean date time timestamp timestamptz binary array object struct";

Type type_read_physical(Reader *reader, const YamlEntry *name, Span otherwise) {
    const char *text = read_text(reader, name);
    if (!text)
        return (Type){.span = otherwise};
    Type type = type_from_name(text);
    type.physical_kind = type.kind;
    type.declared = type.physical = text;
    type.span = name->key->span;
    if (type.kind == TYPE_UNDECLARED && !strstr(text, "${"))
        WARN(reader, "unknown-type", name->value->span,
             help_nearest(reader, words_suggest(reader->arena, common_names, text)),
             "type \"%s\" is not known, so values are not checked against it", text);
    return type;
}

static void check_logical_name(Reader *reader, const YamlEntry *entry, const Type *type, const char *standard_names) {
    const char *name = type->declared;
    if (words_contain(standard_names, name) || strstr(name, "${"))
        return;
    if (type->kind == TYPE_UNDECLARED) {
        REJECT(reader, "unknown-type", entry->value->span, help_choose(reader, standard_names, name),
               "unknown type \"%s\"", name);
        return;
    }
    const char *standard =
        type_kind_name(type_is_numeric(type->kind) && type->kind != TYPE_INTEGER ? TYPE_NUMBER : type->kind);
    WARN(reader, "unknown-type", entry->value->span,
         words_contain(standard_names, standard) ? help_nearest(reader, standard) : NULL,
         "\"%s\" is not a type of this standard, and is read as %s", name, standard);
}

/* Sizes say something only about a value of their own kind: varchar(10) may well hold a date. */
static void take_sizes(Type *type, const Type *physical) {
    if (type->kind == TYPE_STRING && physical->length.set)
        type->length = physical->length;
    if (type_is_numeric(type->kind) && physical->precision.set) {
        type->precision = physical->precision;
        type->scale = physical->scale;
    }
    if (type_is_temporal(type->kind) && physical->time_precision.set)
        type->time_precision = physical->time_precision;
}

Type type_read_logical(Reader *reader, const YamlEntry *logical, const YamlEntry *physical, const char *standard_names,
                       Span otherwise) {
    const char *declared = read_text(reader, logical), *physical_name = read_text(reader, physical);
    Type stored = type_from_name(physical_name ? physical_name : "");
    Type type = declared ? type_from_name(declared) : stored;
    type.declared = declared;
    type.physical = physical_name;
    type.physical_kind = physical_name ? stored.kind : type.kind;
    type.span = declared ? logical->key->span : physical_name ? physical->key->span : otherwise;
    if (declared)
        check_logical_name(reader, logical, &type, standard_names);
    if (type.kind == TYPE_DECIMAL || type.kind == TYPE_FLOAT)
        type.kind = TYPE_NUMBER;
    if (type.kind == TYPE_DATE && (stored.kind == TYPE_TIMESTAMP || stored.kind == TYPE_TIME))
        type.kind = stored.kind;
    take_sizes(&type, &stored);
    return type;
}

void type_read_size(Reader *reader, OptionalSize *size, const YamlEntry *entry) {
    OptionalSize given_size = read_size(reader, entry);
    if (given_size.set)
        *size = given_size;
}

void type_assume(Type *type, TypeKind kind) {
    if (type->kind == TYPE_UNDECLARED || (type->kind == TYPE_ANY && !type->declared))
        type->kind = kind;
}
