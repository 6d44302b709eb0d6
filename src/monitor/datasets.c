#include "monitor/datasets.h"

#include "base/path.h"
#include "check/locate.h"
#include "check/session.h"
#include "source/file_format.h"
#include "source/walk.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool datasets_open_engine(Engine **out, Arena *arena, const Finder *finder, Error *error) {
    const RunOptions *options = finder->options;
    EngineOptions chosen = {.kernels = true,
                            .threads = options->threads,
                            .key_memory = options->memory_limit,
                            .scratch = finder->scratch,
                            .progress = &options->progress};
    return embedded_engine_open(out, arena, &chosen, error);
}

static bool find_files(FoundDataset *dataset, const Finder *finder, Error *error) {
    DataFiles *files = NEW(finder->arena, DataFiles);
    dataset->files = files;
    return data_files_find(files, finder->arena, dataset->location, finder->options->data_format, finder->scratch,
                           &finder->options->progress, error);
}

static bool add_tables(FoundDatasetList *out, const Finder *finder, FoundDataset database, Error *error) {
    Arena *arena = finder->arena, *passing = arena_child(arena);
    Engine *engine;
    Rows tables;
    bool listed =
        datasets_open_engine(&engine, passing, finder, error) &&
        engine->ops->list_tables(&tables, engine, database.files, error) &&
        (tables.count || FAIL(error, TROTH_BAD_DATA, "%s has no table or view", database.files->list.items[0].label));
    for (size_t row = 0; listed && row < tables.count; row++) {
        FoundDataset table = database;
        table.schema = text_copy(arena, rows_value(&tables, row, 0));
        table.label = table.name = text_copy(arena, rows_value(&tables, row, 1));
        if (!text_equal(table.schema, engine->sql.dialect->default_schema))
            table.label = text_format(arena, "%s.%s", table.schema, table.name);
        LIST_PUSH(arena, out, table);
    }
    arena_free(passing);
    return listed;
}

static const char *labels_of(Arena *arena, FoundDatasetList datasets) {
    StringList labels = {0};
    LIST_EACH (dataset, datasets)
        LIST_PUSH(arena, &labels, dataset->label);
    return text_shorten(arena, text_join(arena, labels, ", "), 600);
}

/* Keeps those that are named, if any is. A name without its schema will do where no label is the same. */
static bool select_named(FoundDatasetList *datasets, Arena *arena, StringList names, Error *error) {
    FoundDatasetList chosen = {0};
    LIST_EACH (name, names) {
        size_t earlier = chosen.count;
        for (int by_label = 1; by_label >= 0 && chosen.count == earlier; by_label--)
            LIST_EACH (dataset, *datasets)
                if (text_equal_any_case(by_label ? dataset->label : dataset->name, *name))
                    LIST_PUSH(arena, &chosen, *dataset);
        if (chosen.count == earlier)
            return FAIL(error, TROTH_BAD_USAGE, "the data has no dataset \"%s\"; it has %s", *name,
                        labels_of(arena, *datasets));
    }
    if (names.count)
        *datasets = chosen;
    return true;
}

/* The name is NULL unless --data gives one. */
static bool find_given(NamedPath *out, const Finder *finder, Error *error) {
    Locator locator;
    if (finder->options->data.count != 1)
        return FAIL(
            error, TROTH_BAD_USAGE, "%s",
            finder->options->data.count
                ? "--data is given more than once; for one dataset in several files use a folder or a quoted glob"
                : "no data is given; pass --data PATH");
    if (!locator_start(&locator, finder->arena, (ContractList){0}, finder->options, error))
        return false;
    *out = locator.named.count ? locator.named.items[0] : (NamedPath){NULL, locator.unnamed.items[0]};
    return true;
}

/* The last part of the path that is neither a pattern nor a partition. */
static const char *name_after(Arena *arena, const char *location) {
    char *path = text_copy(arena, text_equal(location, "-") || text_starts_with(location, "/dev/") ? "" : location);
    for (char *part = NULL; part != path; *part = '\0') {
        char *slash = strrchr(path, '/');
        part = slash ? slash : path;
        const char *name = part + (slash != NULL);
        if (name[strspn(name, ".")] && !strpbrk(name, "*?="))
            return data_file_stem(arena, name);
    }
    return "data";
}

bool dataset_find_one(FoundDataset *out, const Finder *finder, Error *error) {
    Arena *arena = finder->arena;
    StringList names = finder->options->datasets;
    NamedPath given;
    if (!find_given(&given, finder, error))
        return false;
    if (names.count > 1)
        return FAIL(error, TROTH_BAD_USAGE, "a draft is of one dataset; for several pass --all --out FOLDER");
    if (!names.count && given.name)
        names = (StringList){&given.name, 1, 1};
    const char *name = names.count ? names.items[0] : name_after(arena, given.path);
    const char *inside = names.count && path_is_folder(given.path) ? data_files_named(arena, given.path, name) : NULL;
    *out = (FoundDataset){.name = name, .label = name, .location = inside ? inside : given.path};
    if (!find_files(out, finder, error))
        return false;
    if (out->files->format != DATA_DUCKDB)
        return true;
    FoundDatasetList tables = {0};
    if (!add_tables(&tables, finder, *out, error) || !select_named(&tables, arena, names, error))
        return false;
    if (tables.count != 1)
        return FAIL(error, TROTH_BAD_USAGE, "%s has %zu tables; choose with --dataset, or pass --all --out FOLDER: %s",
                    out->location, tables.count, labels_of(arena, tables));
    *out = tables.items[0];
    return true;
}

/* Data that cannot be opened is a dataset with a problem. */
static bool add_location(FoundDatasetList *out, const Finder *finder, const char *name, const char *location,
                         Error *error) {
    FoundDataset dataset = {.name = name, .label = name, .location = location};
    bool found = find_files(&dataset, finder, error);
    if (found && dataset.files->format == DATA_DUCKDB && (found = add_tables(out, finder, dataset, error)))
        return true;
    dataset.problem = found ? NULL : text_copy(finder->arena, error->message);
    LIST_PUSH(finder->arena, out, dataset);
    return found || error_is_local(error);
}

/* A folder that cannot be walked may hold data, and is then worth its error. */
static bool holds_data(const Finder *finder, const char *path, const char *name) {
    StringList files;
    Error ignored;
    if (*name == '.' || *name == '_' || text_starts_with(name, "README") || text_starts_with(name, "LICEN"))
        return false;
    if (!path_is_folder(path))
        return file_name_is_data(finder->arena, name);
    return !walk_files(&files, finder->arena, path, false, &finder->options->progress, &ignored) || files.count;
}

static bool add_folder(FoundDatasetList *out, const Finder *finder, const char *folder, Error *error) {
    Arena *arena = finder->arena;
    StringList names;
    if (!list_folder(&names, arena, folder))
        return FAIL(error, TROTH_BAD_DATA, "cannot read the folder %s: %s", folder, strerror(errno));
    LIST_EACH (name, names)
        if (strchr(*name, '=') && path_is_folder(path_join(arena, folder, *name)))
            return add_location(out, finder, name_after(arena, folder), folder, error);
    LIST_EACH (name, names) {
        const char *path = path_join(arena, folder, *name);
        if (holds_data(finder, path, *name) &&
            !add_location(out, finder, path_is_folder(path) ? *name : data_file_stem(arena, *name), path, error))
            return false;
    }
    return out->count || FAIL(error, TROTH_BAD_DATA, "there is no data file in %s", folder);
}

bool datasets_find_all(FoundDatasetList *out, const Finder *finder, Error *error) {
    NamedPath given;
    *out = (FoundDatasetList){0};
    if (!find_given(&given, finder, error))
        return false;
    const char *name = given.name ? given.name : name_after(finder->arena, given.path);
    bool found = path_is_folder(given.path) ? add_folder(out, finder, given.path, error)
                                            : add_location(out, finder, name, given.path, error);
    return found && select_named(out, finder->arena, finder->options->datasets, error);
}
