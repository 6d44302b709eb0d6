#include "source/file_format.h"

#include "source/block.h"

typedef struct Ending {
    const char *ending;
    DataFormat format;
    bool tab_separated;
} Ending;

static const Ending endings[] = {
    {"csv", DATA_CSV, false},         {"tsv", DATA_CSV, true},     {"tab", DATA_CSV, true},
    {"json", DATA_JSON, false},       {"jsonl", DATA_JSON, false}, {"ndjson", DATA_JSON, false},
    {"parquet", DATA_PARQUET, false}, {"pq", DATA_PARQUET, false}, {"duckdb", DATA_DUCKDB, false},
    {"db", DATA_DUCKDB, false},
};

/* These mark data, but do not say of which kind. */
static const char *const vague_endings[] = {"txt", NULL};
static const char *const compression_endings[] = {"gz", "gzip", "zst", "zstd", NULL};

#define EXPORT_IT "; export it as CSV, JSON Lines or Parquet"
#define UNPACK_IT "; unpack it first, or compress with gzip or zstd"

static const struct Refusal {
    const char *ending; /* May be NULL, as may the next. */
    const char *magic;
    size_t magic_offset;
    const char *what;
} refusals[] = {
    {"xlsx", NULL, 0, "an Excel workbook" EXPORT_IT},
    {"xlsm", NULL, 0, "an Excel workbook" EXPORT_IT},
    {"xls", "\xD0\xCF\x11\xE0", 0, "an Excel workbook" EXPORT_IT},
    {"ods", NULL, 0, "an OpenDocument spreadsheet" EXPORT_IT},
    {"avro", "Obj\x01", 0, "an Avro file" EXPORT_IT},
    {"orc", NULL, 0, "an ORC file" EXPORT_IT},
    {"arrow", "ARROW1", 0, "an Arrow file" EXPORT_IT},
    {"sqlite", "SQLite format 3", 0, "a SQLite database" EXPORT_IT},
    {"xml", "<?xml ", 0, "an XML document" EXPORT_IT},
    {NULL, "%PDF-", 0, "a PDF document" EXPORT_IT},
    {"zip", "PK\x03\x04", 0, "a zip archive or an Excel workbook; unpack or export it first"},
    {"tar", "ustar  ", 257, "a tar archive" UNPACK_IT},
    {"tgz", NULL, 0, "a tar archive" UNPACK_IT},
    {"7z", "7z\xBC\xAF", 0, "a 7-Zip archive" UNPACK_IT},
    {"bz2", "1AY&SY", 4, "compressed with bzip2" UNPACK_IT},
    {"xz",
     "\xFD"
     "7zXZ",
     0, "compressed with xz" UNPACK_IT},
    {"lz4", "\x04\x22\x4D\x18", 0, "compressed with LZ4" UNPACK_IT},
    {NULL, "version https://git-lfs", 0, "a Git LFS pointer; fetch the file with `git lfs pull`"},
};

enum { START_SIZE = 4096 };

const char *data_format_name(DataFormat format) {
    static const char *const names[] = {
        [DATA_CSV] = "CSV", [DATA_JSON] = "JSON", [DATA_PARQUET] = "Parquet", [DATA_DUCKDB] = "DuckDB"};
    return names[format];
}

/* Cuts the last ending from a name, and returns it; "" if there is none. */
static const char *cut_ending(char *name) {
    char *dot = strrchr(name, '.');
    if (!dot || dot == name)
        return "";
    *dot = '\0';
    return dot + 1;
}

/* The ending that names a format, past any for compression. */
static const char *format_ending(char **stem, Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    *stem = text_copy(arena, slash ? slash + 1 : path);
    const char *ending = cut_ending(*stem);
    return slice_among(slice_of(ending), compression_endings) ? cut_ending(*stem) : ending;
}

static const Ending *find_ending(const char *ending) {
    for (size_t index = 0; index < COUNT_OF(endings); index++)
        if (text_equal_any_case(endings[index].ending, ending))
            return &endings[index];
    return NULL;
}

bool file_name_is_data(Arena *arena, const char *name) {
    char *stem;
    const char *ending = format_ending(&stem, arena, name);
    return find_ending(ending) || slice_among(slice_of(ending), vague_endings);
}

const char *data_file_stem(Arena *arena, const char *path) {
    char *stem, *name = text_copy(arena, path);
    for (size_t length = strlen(name); length > 1 && name[length - 1] == '/';)
        name[--length] = '\0';
    const char *ending = format_ending(&stem, arena, name);
    return !*ending || file_name_is_data(arena, name) ? stem : text_format(arena, "%s.%s", stem, ending);
}

static bool has_magic(Slice start, const char *magic, size_t offset) {
    return magic && start.length >= offset + strlen(magic) && memcmp(start.text + offset, magic, strlen(magic)) == 0;
}

/* Also when the first line is broken. Zero bytes and a byte order mark are passed, for the sake of UTF-16. */
static bool looks_like_json(Arena *arena, Slice start) {
    Buffer visible = {.arena = arena};
    for (size_t at = 0; at < start.length; at++)
        if ((start.text[at] > ' ' && start.text[at] <= '~') || (start.text[at] == '\n' && visible.length))
            buffer_add_char(&visible, start.text[at]);
    const char *text = buffer_text(&visible), *line_end = strchr(text, '\n');
    return (*text == '{' && strchr("\"}\n", text[1])) || (*text == '[' && strchr("{[]\"\n", text[1])) ||
           (line_end && text_starts_with(line_end, "\n{\""));
}

static DataFormat format_of_content(Arena *arena, Slice start) {
    if (has_magic(start, "PAR1\x15", 0) || (has_magic(start, "PAR1", 0) && memchr(start.text, 0, start.length)))
        return DATA_PARQUET;
    if (has_magic(start, "DUCK", 8) && memchr(start.text, 0, start.length))
        return DATA_DUCKDB;
    return looks_like_json(arena, start) ? DATA_JSON : DATA_CSV;
}

static bool check_readable(const DataFile *file, const char *ending, Slice start, Error *error) {
    for (const struct Refusal *refusal = refusals; refusal < refusals + COUNT_OF(refusals); refusal++)
        if (text_equal_any_case(refusal->ending, ending) || has_magic(start, refusal->magic, refusal->magic_offset))
            return FAIL(error, TROTH_BAD_DATA, "cannot read %s: it is %s", file->label, refusal->what);
    return true;
}

bool file_format_find(DataFormat *out, DataFile *file, Arena *arena, const char *format, Error *error) {
    char *stem;
    const char *ending = format ? format : format_ending(&stem, arena, file->label);
    const Ending *named = find_ending(ending);
    Slice start;
    if (!check_readable(file, ending, slice_of(""), error))
        return false;
    if (format && !named)
        return FAIL(error, TROTH_BAD_USAGE,
                    "the data format \"%s\" is not one of csv, tsv, json, jsonl, parquet and duckdb", format);
    if (!read_file_start(&start, arena, &(Layout){.file = file}, START_SIZE, error) ||
        !check_readable(file, "", start, error))
        return false;
    DataFormat shown = format_of_content(arena, start);
    *out = named ? named->format : shown;
    file->tab_separated = named && named->tab_separated;
    if (shown != *out && (shown == DATA_PARQUET || shown == DATA_DUCKDB))
        return FAIL(error, TROTH_BAD_DATA, "%s is a %s file, not %s; rename it or pass --data-format %s", file->label,
                    data_format_name(shown), data_format_name(*out), text_lower(arena, data_format_name(shown)));
    return true;
}
