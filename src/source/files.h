/* From what a user names (a file, a glob, a folder, "-") to the files that hold the data. */
#pragma once

#include "base/progress.h"
#include "base/scratch.h"

typedef enum DataFormat { DATA_CSV, DATA_JSON, DATA_PARQUET, DATA_DUCKDB } DataFormat;

/* A folder named key=value on the way to a file. */
typedef struct Partition {
    const char *key;
    const char *value; /* Decoded. NULL for __HIVE_DEFAULT_PARTITION__. */
} Partition;

typedef struct DataFile {
    const char *path;  /* A regular file, so it can be read twice. */
    const char *label; /* What reports call it. */
    uint64_t size;
    bool tab_separated; /* Its name or the given format says so. */
    LIST(Partition) partitions;
} DataFile;

typedef struct DataFiles {
    DataFormat format;
    LIST(DataFile) list; /* At least one, in order of path. */
} DataFiles;

/* `format` ("csv", "tsv", "json", "jsonl", "parquet", "duckdb") overrides the files' names and may be NULL. Standard
 * input and pipes are copied into `scratch`. A Delta or Iceberg table is refused by name. */
bool data_files_find(DataFiles *out, Arena *arena, const char *location, const char *format, Scratch *scratch,
                     const Progress *progress, Error *error);
/* The file or folder in `folder` that is named after a dataset (orders.csv.gz, orders/), or NULL. */
const char *data_files_named(Arena *arena, const char *folder, const char *dataset);
/* What else in `folder` looks like a part of that dataset: orders.parquet, orders_2.csv, orders (1).csv. */
StringList data_files_named_alike(Arena *arena, const char *folder, const char *dataset);
/* A file's name without its folder and its endings for format and compression. */
const char *data_file_stem(Arena *arena, const char *path);
