#include "sql/dialect.h"

const Dialect duckdb_dialect = {
    .name = "duckdb",
    .name_quote = "\"",
    .default_schema = "main",
    .default_catalog = "memory",
    .forms =
        {
            [SQL_AS_TEXT] = "CAST($1 AS VARCHAR)",
            [SQL_AS_DOUBLE] = "CAST($1 AS DOUBLE)",
            [SQL_AS_FLOAT] = "CAST(greatest(least(CAST($1 AS DOUBLE), 3.4028234e38), -3.4028234e38) AS FLOAT)",
            [SQL_IS_NAN] = "isnan($1)",
            [SQL_LENGTH] = "length($1)",
            [SQL_MATCHES] = "regexp_matches($1, $2)",
            [SQL_LISTED] = "$1 IN ($2)",
            /* DuckDB's own decimals end at 38 digits, and its casts round. */
            [SQL_PLAIN_NUMBER] = "troth_plain($1)",
            [SQL_COMPARE_NUMBERS] = "troth_compare($1, $2)",
            [SQL_IS_MULTIPLE] = "troth_is_multiple($1, $2)",
            [SQL_TIMESTAMP] = "TIMESTAMP $1",
            [SQL_TIME] = "TIME $1",
            [SQL_AS_TIME] = "CAST(timezone('UTC', $1) AS TIME)",
            [SQL_AS_TIMESTAMP] = "make_timestamp(epoch_us($1))",
            [SQL_EPOCH] = "epoch_us($1)",
            [SQL_READ_MOMENT] = "troth_moment($1, $2)",
            [SQL_HAS_OFFSET] = "troth_has_offset($1, $2)",
            [SQL_LOCAL_TO_UTC] = "make_timestamp(epoch_us(timezone($2, CAST($1 AS TIMESTAMP))))",
            [SQL_UTC_TO_LOCAL] = "timezone($2, timezone('UTC', $1))",
            [SQL_FIELD] = "struct_extract($1, $2)",
            [SQL_MAP_ENTRIES] = "map_entries($1)",
            [SQL_ITEM_COUNT] = "len($1)",
            [SQL_EACH_ITEM] = "list_transform($1, lambda $2: $3)",
            [SQL_ANY_TRUE] = "list_bool_or($1)",
            [SQL_FIRST_PRESENT] = "list_any_value($1)",
            [SQL_FLATTEN] = "flatten($1)",
            [SQL_HAS_REPEATS] = "len(list_distinct($1)) < list_count($1)",
            [SQL_JSON_HAS_REPEATS] = "troth_json_repeats($1)",
            [SQL_JSON_KEY] = "troth_json_key($1)",
            [SQL_SUM_OF_SQUARES] = "list_sum(list_transform($1, lambda _troth_part: pow(_troth_part, 2)))",
            [SQL_WITH_ITEMS] = "(SELECT *, unnest($2) AS $3 FROM $1) AS $4",
            [SQL_FIRST_ROWS] = "(SELECT * FROM $1 LIMIT $2) AS $3",
            [SQL_TEXT_START] = "left($1, $2)",
            [SQL_ABOUT_DISTINCT] = "approx_count_distinct($1)",
            [SQL_VALUE_COUNTS] = "CAST(to_json(histogram($1)) AS VARCHAR)",
            [SQL_ALL_TABLES] = ("SELECT table_schema, table_name FROM information_schema.tables "
                                "WHERE table_catalog NOT IN ('memory', 'temp') ORDER BY 1, 2"),
        },
    .kernels =
        {
            [SQL_MATCHES] = "troth_matches($1, $2)",
            [SQL_LISTED] = "troth_listed($1, $3)",
        },
};
