#include "contract/type.h"

#include "base/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 32 };

/* The first word of a type's name settles its kind. */
static const struct {
    const char *name, *spellings;
} kinds[] = {
    [TYPE_UNDECLARED] = {"undeclared", NULL},
    [TYPE_ANY] = {"any", "any variant json jsonb super sql_variant"},
    [TYPE_STRING] = {"string",
                     "string str text varchar varchar2 nvarchar nvarchar2 char nchar character bpchar citext ntext "
                     "tinytext mediumtext longtext clob nclob uuid uniqueidentifier enum utf8 fixedstring"},
    [TYPE_INTEGER] = {"integer",
                      "integer int long short bigint smallint tinyint mediumint byteint hugeint int1 int2 int4 int8 "
                      "int16 int32 int64 int128 uint8 uint16 uint32 uint64 uint128 utinyint usmallint uinteger "
                      "ubigint uhugeint varint bignum serial smallserial bigserial"},
    [TYPE_NUMBER] = {"number", "number"},
    [TYPE_DECIMAL] = {"decimal", "decimal numeric dec bignumeric bigdecimal money smallmoney"},
    [TYPE_FLOAT] = {"float", "float double real float4 float8 float16 float32 float64 binary_float binary_double"},
    [TYPE_BOOLEAN] = {"boolean", "boolean bool"},
    [TYPE_DATE] = {"date", "date date32"},
    [TYPE_TIME] = {"time", "time timetz time_ns"},
    [TYPE_TIMESTAMP] = {"timestamp",
                        "timestamp timestamptz timestamp_tz timestamp_ntz timestamp_ltz timestamp_s timestamp_ms "
                        "timestamp_us timestamp_ns datetime datetime2 datetime64 smalldatetime datetimeoffset"},
    [TYPE_BINARY] = {"binary", "binary bytes bytea blob varbinary tinyblob mediumblob longblob raw"},
    [TYPE_OBJECT] = {"object", "object struct record row"},
    [TYPE_ARRAY] = {"array", "array list vector"},
    [TYPE_MAP] = {"map", "map"},
};

const char *type_kind_name(TypeKind kind) {
    return kinds[kind].name;
}

static TypeKind kind_of_word(const char *word) {
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        if (words_contain_any_case(kinds[kind].spellings, word))
            return (TypeKind)kind;
    return TYPE_UNDECLARED;
}

/* `*at` is on the bracket or comma before the number, and is left after it. */
static OptionalSize next_size(const char **at) {
    const char *digits = *at + 1 + strspn(*at + 1, " ");
    if (!isdigit((unsigned char)*digits))
        return (OptionalSize){0};
    char *end;
    unsigned long long value = strtoull(digits, &end, 10);
    *at = end + strspn(end, " ");
    return (OptionalSize){value <= UINT32_MAX, (uint32_t)value};
}

static void read_sizes(Type *type, const char *bracket) {
    OptionalSize first = next_size(&bracket);
    if (!first.set)
        return;
    if (type->kind == TYPE_STRING) {
        type->length = first;
    } else if (type->kind == TYPE_TIME || type->kind == TYPE_TIMESTAMP) {
        type->time_precision = first;
    } else if (type->kind == TYPE_DECIMAL || type->kind == TYPE_NUMBER) {
        type->precision = first;
        type->scale = *bracket == ',' ? next_size(&bracket) : (OptionalSize){true, 0};
    }
}

/* INTEGER[] and FLOAT[3] are arrays, but some catalogs write a length as varchar[25]. */
static bool ends_as_array(const char *name, TypeKind element) {
    const char *bracket = strrchr(name, '[');
    if (!bracket || !text_ends_with(name, "]"))
        return false;
    return bracket[1] == ']' || element != TYPE_STRING || bracket != strpbrk(name, "([");
}

Type type_from_name(const char *name) {
    name += strspn(name, " ");
    size_t length = strcspn(name, " (<[");
    char word[LONGEST_NAME] = "";
    if (length < sizeof word)
        memcpy(word, name, length);
    Type type = {.kind = kind_of_word(word)};
    const char *bracket = strpbrk(name, "([");
    if (ends_as_array(name, type.kind))
        type.kind = TYPE_ARRAY;
    else if (bracket)
        read_sizes(&type, bracket);
    return type;
}
