#include "support/unit.h"

#include "source/number.h"
#include "source/reading.h"
#include "source/scan.h"

#include <stdio.h>

static Field *settled_field(Arena *arena, Field model) {
    Field *field = NEW(arena, Field);
    *field = model;
    shape_attach(arena, field);
    return field;
}

static const char *show_value(Arena *arena, const Field *field, const Readout *reading) {
    const void *value = reading->values;
    switch (field->storage) {
    case STORAGE_TEXT:
        return "text";
    case STORAGE_BOOLEAN:
        return *(const bool *)value ? "true" : "false";
    case STORAGE_DATE:
        return text_slice(arena, calendar_format(arena, *(const int32_t *)value * MICROS_PER_DAY), 10);
    case STORAGE_TIME:
    case STORAGE_TIMESTAMP:
        return text_format(arena, "%s%s", calendar_format(arena, *(const int64_t *)value), *reading->zoned ? "Z" : "");
    case STORAGE_WIDE:
        return text_format(arena, "%g=%.*s", *(const double *)value, (int)*reading->exact->lengths,
                           *reading->exact->texts);
    default: {
        __int128 digits = field->width == LONG_DIGITS ? *(const __int128 *)value : *(const int64_t *)value;
        char text[64] = "", *start = text + sizeof text - 1;
        for (__int128 rest = digits < 0 ? -digits : digits; rest; rest /= 10)
            *--start = (char)('0' + (int)(rest % 10));
        return decimal_plain(arena, text_format(arena, "%s0%se-%d", digits < 0 ? "-" : "", start, field->scale));
    }
    }
}

/* Reads one cell as scans do: again if the first reading widened the storage. */
static const char *read_one(Arena *arena, Field model, Spelling spelling, NumberStyle style, const char *text) {
    Field *field = settled_field(arena, model);
    Cells cells = cells_new(arena, 1), exact = cells_new(arena, 1);
    cells_fill(&cells, spelling, padded_copy(arena, text, strlen(text)));
    cells.numbers = style;
    uint8_t state;
    bool zoned = false;
    Readout reading = {&state, arena_alloc(arena, WIDEST_VALUE), &zoned, NULL, false};
    read_cells(&reading, arena, field, &cells);
    shape_settle(field);
    reading.exact = field->storage == STORAGE_WIDE ? &exact : NULL;
    read_cells(&reading, arena, field, &cells);
    assert_false(reading.overflowed || shape_settle(field));
    return state == CELL_MISFIT ? "misfit" : show_value(arena, field, &reading);
}

typedef struct Case {
    TypeKind kind;
    const char *text, *expected;
} Case;

static void assert_cases(Arena *arena, const Case *cases, size_t count, Spelling spelling, NumberStyle style) {
    for (const Case *one = cases; one < cases + count; one++) {
        const char *read = read_one(arena, (Field){.kind = one->kind, .infer = true}, spelling, style, one->text);
        assert_string_equal(text_format(arena, "%s: %s", one->text, read),
                            text_format(arena, "%s: %s", one->text, one->expected));
    }
}

#define ASSERT_CASES(cases, spelling, ...)                                                                             \
    assert_cases(*state, cases, COUNT_OF(cases), spelling, (NumberStyle){__VA_ARGS__})

static void numbers_are_strict_and_exact(void **state) {
    static const Case cases[] = {
        {TYPE_INTEGER, "007", "7"},
        {TYPE_INTEGER, " +12.0 ", "12"},
        {TYPE_INTEGER, "99999999", "99999999"},
        {TYPE_INTEGER, "-123456789012", "-123456789012"},
        {TYPE_INTEGER, "-9223372036854775808", "-9223372036854775808"},
        {TYPE_INTEGER, "9223372036854775808", "9223372036854775808"},
        {TYPE_INTEGER, "1000000000000000000000000000000000000001", "1e+39=1000000000000000000000000000000000000001"},
        {TYPE_INTEGER, "1.5", "misfit"},
        {TYPE_INTEGER, "0x10", "misfit"},
        {TYPE_INTEGER, "1_000", "misfit"},
        {TYPE_INTEGER, "1e3", "misfit"},
        {TYPE_INTEGER, "1:", "misfit"},
        {TYPE_INTEGER, "-", "misfit"},
        {TYPE_INTEGER, " ", "misfit"},
        {TYPE_DECIMAL, "19.90", "19.9"},
        {TYPE_DECIMAL, "-.5", "-0.5"},
        {TYPE_DECIMAL, "1.5E-3", "0.0015"},
        {TYPE_DECIMAL, "12345678901234567890.123456789", "12345678901234567890.123456789"},
        {TYPE_DECIMAL, "0.1234567890123456789", "0.123457=0.1234567890123456789"},
        {TYPE_DECIMAL, "1.2.3", "misfit"},
        {TYPE_DECIMAL, "1,5", "misfit"},
        {TYPE_DECIMAL, ".", "misfit"},
        {TYPE_NUMBER, "NaN", "misfit"},
        {TYPE_FLOAT, "NaN", "nan="},
        {TYPE_FLOAT, "-Infinity", "-inf="},
        {TYPE_FLOAT, "2.50", "2.5=2.5"},
        {TYPE_FLOAT, "100.00", "100=100"},
        {TYPE_FLOAT, "-0.0", "0=0"},
        {TYPE_FLOAT, "+007.5e1", "75=75"},
        {TYPE_FLOAT, "-0.30000000000000004", "-0.3=-0.30000000000000004"},
    };
    ASSERT_CASES(cases, SPELLED_TEXT, 0);
}

static void booleans_and_times_are_strict(void **state) {
    static const Case cases[] = {
        {TYPE_BOOLEAN, "YES", "true"},
        {TYPE_BOOLEAN, " f ", "false"},
        {TYPE_BOOLEAN, "2", "misfit"},
        {TYPE_DATE, "1969-12-31", "1969-12-31"},
        {TYPE_DATE, "2023-02-29", "misfit"},
        {TYPE_DATE, "01/02/2024", "misfit"},
        {TYPE_DATE, "2024-03-10 00:00:00", "misfit"},
        {TYPE_TIMESTAMP, "2024-03-10", "2024-03-10 00:00:00"},
        {TYPE_TIMESTAMP, "2024-03-10 23:59:59", "2024-03-10 23:59:59"},
        {TYPE_TIMESTAMP, "2024-03-10T09:08:07Z", "2024-03-10 09:08:07Z"},
        {TYPE_TIMESTAMP, "2024-03-10T01:00:00+02:00", "2024-03-09 23:00:00Z"},
        {TYPE_TIMESTAMP, "2024-03-10 24:00:00", "misfit"},
        {TYPE_TIMESTAMP, "2024-03-10 12:60:00", "misfit"},
        {TYPE_TIMESTAMP, "2024-03-10 12:00:60", "misfit"},
        {TYPE_TIMESTAMP, "2024-03-10 12;00:00", "misfit"},
        {TYPE_TIMESTAMP, "2024-02-30 12:00:00", "misfit"},
        {TYPE_TIMESTAMP, "infinity", "misfit"},
        {TYPE_TIME, "06:30", "1970-01-01 06:30:00"},
    };
    ASSERT_CASES(cases, SPELLED_TEXT, 0);
}

static void a_mark_that_may_separate_thousands_is_never_guessed(void **state) {
    static const Case unknown[] = {
        {TYPE_DECIMAL, "1,5", "1.5"},      {TYPE_DECIMAL, "1.5", "1.5"},      {TYPE_DECIMAL, "0,125", "0.125"},
        {TYPE_DECIMAL, "1,234", "misfit"}, {TYPE_DECIMAL, "1.234", "misfit"}, {TYPE_DECIMAL, "1.234,5", "misfit"},
    };
    static const Case commas_shown[] = {
        {TYPE_DECIMAL, "1,234", "1.234"}, {TYPE_DECIMAL, "1.234", "misfit"}, {TYPE_INTEGER, "1,000", "misfit"}};
    static const Case chosen[] = {
        {TYPE_DECIMAL, "-1.234.567,5", "-1234567.5"}, {TYPE_INTEGER, "1.234", "1234"},
        {TYPE_INTEGER, "12.34.567", "1234567"},       {TYPE_DECIMAL, "1.23", "misfit"},
        {TYPE_DECIMAL, "1234.567", "misfit"},
    };
    static const Case spaces[] = {{TYPE_DECIMAL, "1\u202F234 567.5", "1234567.5"}};
    ASSERT_CASES(unknown, SPELLED_TEXT, .either_mark = true);
    ASSERT_CASES(commas_shown, SPELLED_TEXT, ',', 0, true);
    ASSERT_CASES(chosen, SPELLED_TEXT, ',', '.', false);
    ASSERT_CASES(spaces, SPELLED_TEXT, 0, ' ', false);
}

static void json_kinds_are_strict_unless_lenient(void **state) {
    static const Case strings[] = {
        {TYPE_INTEGER, "1", "misfit"}, {TYPE_BOOLEAN, "true", "misfit"}, {TYPE_UNDECLARED, "1", "text"},
        {TYPE_STRING, "", "text"},     {TYPE_DATE, "", "misfit"},        {TYPE_UNDECLARED, "2024-03-10", "2024-03-10"},
    };
    static const Case numbers[] = {
        {TYPE_STRING, "1", "misfit"}, {TYPE_BOOLEAN, "1", "misfit"}, {TYPE_INTEGER, "1e3", "1000"}};
    ASSERT_CASES(strings, SPELLED_STRING, 0);
    ASSERT_CASES(numbers, SPELLED_NUMBER, 0);
    Field lenient = {.kind = TYPE_INTEGER, .lenient = true};
    assert_string_equal(read_one(*state, lenient, SPELLED_STRING, (NumberStyle){0}, "12"), "12");
}

static void inference_loses_nothing(void **state) {
    static const Case cases[] = {
        {TYPE_UNDECLARED, "0870", "text"}, {TYPE_UNDECLARED, "+4712", "text"}, {TYPE_UNDECLARED, "0.5", "0.5"},
        {TYPE_UNDECLARED, "yes", "text"},  {TYPE_UNDECLARED, "TRUE", "true"},  {TYPE_UNDECLARED, "NaN", "text"},
    };
    ASSERT_CASES(cases, SPELLED_TEXT, 0);
}

static void a_pattern_replaces_iso(void **state) {
    TimePattern *pattern;
    assert_true(time_pattern_compile(&pattern, *state, "dd/MM/yyyy", NULL));
    Field field = {.kind = TYPE_DATE, .time_pattern = pattern};
    assert_string_equal(read_one(*state, field, SPELLED_TEXT, (NumberStyle){0}, "01/02/2024"), "2024-02-01");
    assert_string_equal(read_one(*state, field, SPELLED_TEXT, (NumberStyle){0}, "2024-02-01"), "misfit");
}

/* A file of many `usual` lines and then the `last`, which is far past the rows that opening looks at. */
static Source *open_source(Arena *arena, const char *header, const char *usual, const char *last, Field *field) {
    Scratch *scratch = scratch_new(arena, NULL);
    const char *path;
    assert_true(scratch_path(&path, scratch, "", NULL));
    FILE *file = fopen(path, "w");
    fputs(header, file);
    for (int row = 0; row < 5000; row++)
        fprintf(file, "%s\n", usual);
    fputs(last, file);
    fclose(file);
    DataFiles *files = NEW(arena, DataFiles);
    Source *source;
    FieldList fields = {0};
    LIST_PUSH(arena, &fields, field);
    assert_true(data_files_find(files, arena, path, NULL, scratch, NULL, NULL));
    assert_true(source_open(&source, arena, files, &(TextOptions){.block_size = 4096}, fields, NULL));
    return source;
}

/* Reads the first column, and returns whether the storage held all of it. */
static bool scan_first_column(Arena *arena, Source *source) {
    Cursor *cursor = cursor_new(arena, scan_new(arena, source, NULL), (const bool[4]){true});
    Readout reading = {.states = arena_alloc(arena, BATCH_ROWS), .values = NEW_ARRAY(arena, __int128, BATCH_ROWS)};
    bool held = true;
    for (const Batch *batch; cursor_next(&batch, cursor, NULL) && batch->count; held &= !reading.overflowed)
        read_cells(&reading, arena, source_columns(source).items[0].field, cursor_cells(cursor, 0));
    return held;
}

static void one_more_scan_is_enough_after_widening(void **state) {
    static const struct {
        TypeKind kind;
        const char *usual, *last;
        Storage storage;
        int width, scale;
    } cases[] = {
        {TYPE_INTEGER, "1", "9223372036854775808", STORAGE_DECIMAL, 38, 0},
        {TYPE_DECIMAL, "1.5", "0.125", STORAGE_DECIMAL, 18, 3},
        {TYPE_DECIMAL, "123456789012345", "0.0001", STORAGE_DECIMAL, 38, 4},
        {TYPE_DECIMAL, "12345678", "0.00000000001", STORAGE_DECIMAL, 38, 11},
        {TYPE_NUMBER, "1.5", "1e-30", STORAGE_WIDE, 0, 0},
        {TYPE_UNDECLARED, "1", "2.50", STORAGE_DECIMAL, 18, 2},
        {TYPE_UNDECLARED, "1", "0870", STORAGE_TEXT, 0, 0},
        {TYPE_UNDECLARED, "true", "1", STORAGE_TEXT, 0, 0},
        {TYPE_UNDECLARED, "2024-03-10", "2024-03-10 12:00", STORAGE_TIMESTAMP, 0, 0},
        {TYPE_UNDECLARED, "\"\"", "12", STORAGE_INT64, 0, 0},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Field field = {.name = "a", .kind = cases[index].kind, .infer = true};
        Source *source = open_source(*state, "a\n", cases[index].usual, cases[index].last, &field);
        scan_first_column(*state, source);
        assert_true(source_settle(source));
        assert_int_equal(field.storage, cases[index].storage);
        assert_int_equal(field.width, cases[index].width);
        assert_int_equal(field.scale, cases[index].scale);
        assert_true(scan_first_column(*state, source));
        assert_false(source_settle(source));
        assert_int_equal(source_summary(*state, source).rows, 5001);
    }
}

static void late_json_keys_join_the_columns_without_moving_any(void **state) {
    Field field = {.name = "wanted"};
    Source *source = open_source(*state, "", "{\"a\": 1}", "{\"z\": 1, \"wanted\": 2}", &field);
    assert_false(source_columns(source).items[1].found);
    assert_false(source_summary(*state, source).scanned);
    scan_first_column(*state, source);
    assert_false(source_settle(source));
    SourceColumnList columns = source_columns(source);
    assert_int_equal(columns.count, 3);
    assert_true(columns.items[1].found && columns.items[1].field == &field);
    assert_string_equal(columns.items[2].name, "z");
    assert_true(source_summary(*state, source).scanned);
    columns.items[0].field->infer = true;
    assert_true(source_settle(source));
    assert_int_equal(columns.items[0].field->storage, STORAGE_INT64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(numbers_are_strict_and_exact),
        UNIT_TEST(booleans_and_times_are_strict),
        UNIT_TEST(a_mark_that_may_separate_thousands_is_never_guessed),
        UNIT_TEST(json_kinds_are_strict_unless_lenient),
        UNIT_TEST(inference_loses_nothing),
        UNIT_TEST(a_pattern_replaces_iso),
        UNIT_TEST(one_more_scan_is_enough_after_widening),
        UNIT_TEST(late_json_keys_join_the_columns_without_moving_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
