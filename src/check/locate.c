#include "check/locate.h"

#include "base/path.h"

#include <string.h>
#include <sys/stat.h>

static bool exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

bool dataset_is_named(const Dataset *dataset, const char *name) {
    return text_equal_any_case(dataset->name, name) || text_equal_any_case(dataset->physical_name, name);
}

static bool run_has_dataset(const Locator *locator, const char *name) {
    LIST_EACH (contract, locator->contracts)
        LIST_EACH (dataset, (*contract)->datasets)
            if (dataset_is_named(*dataset, name))
                return true;
    return false;
}

/* A partition's folder, such as day=2024-01-01, also has an equals sign in it. */
static bool add_data(Locator *locator, const char *data, Error *error) {
    size_t name_length = strcspn(data, "=/");
    const char *name = data[name_length] == '=' ? text_slice(locator->arena, data, name_length) : NULL;
    const char *first_part = text_slice(locator->arena, data, strcspn(data, "/"));
    if (!name || (!run_has_dataset(locator, name) && (exists(first_part) || data[name_length + 1] == '*'))) {
        LIST_PUSH(locator->arena, &locator->unnamed, data);
        return true;
    }
    LIST_EACH (named, locator->named)
        if (text_equal_any_case(named->name, name))
            return FAIL(error, TROTH_BAD_USAGE, "--data names \"%s\" twice; use a folder or a quoted glob", name);
    LIST_PUSH(locator->arena, &locator->named, (NamedPath){name, data + name_length + 1});
    return true;
}

bool locator_start(Locator *out, Arena *arena, ContractList contracts, const RunOptions *options, Error *error) {
    *out = (Locator){.arena = arena, .contracts = contracts, .options = options, .scratch = scratch_new(arena, NULL)};
    LIST_EACH (contract, contracts)
        out->dataset_count += (*contract)->datasets.count;
    if (options->datasets.count)
        out->dataset_count = options->datasets.count;
    LIST_EACH (data, options->data)
        if (!add_data(out, *data, error))
            return false;
    LIST_EACH (path, out->unnamed)
        if (out->unnamed.count > 1 && !run_has_dataset(out, data_file_stem(arena, *path)))
            return FAIL(error, TROTH_BAD_USAGE,
                        "--data is given more than once, and %s is not named after a dataset; write NAME=PATH, or "
                        "for one dataset in several files a folder or a quoted glob",
                        *path);
    return true;
}

static const char *fill_name(Arena *arena, const char *path, const Dataset *dataset) {
    static const char *const placeholders[] = {"{model}", "{object}", "{table}"};
    for (size_t index = 0; index < COUNT_OF(placeholders); index++)
        path = text_replace(arena, path, placeholders[index], dataset->physical_name);
    return path;
}

/* Sets `*rival` to something else there that may be the dataset's too. */
static const char *named_in_folder(const char **rival, const Locator *locator, const char *folder, const char *name) {
    const char *path = path_is_folder(folder) ? data_files_named(locator->arena, folder, name) : NULL;
    StringList alike = path ? data_files_named_alike(locator->arena, folder, name) : (StringList){0};
    LIST_EACH (other, alike) {
        const char *stem = data_file_stem(locator->arena, *other);
        if (!*rival && (text_equal_any_case(stem, name) || !run_has_dataset(locator, stem)))
            *rival = *other;
    }
    return path;
}

static bool is_database(const char *path, const char *format) {
    return text_equal_any_case(format, "duckdb") || text_ends_with(path, ".duckdb") || text_ends_with(path, ".db");
}

/* The part of `path` that is the dataset's by name, or NULL. */
static const char *own_part(Location *location, const Locator *locator, const char *path, const Dataset *dataset) {
    Arena *arena = locator->arena;
    const char *filled = fill_name(arena, path, dataset);
    const char *inside = named_in_folder(&location->rival, locator, filled, dataset->physical_name);
    inside = inside ? inside : named_in_folder(&location->rival, locator, filled, dataset->name);
    if (inside)
        return inside;
    bool by_name = !text_equal(filled, path) || dataset_is_named(dataset, data_file_stem(arena, path));
    return by_name || is_database(path, location->format) ? filled : NULL;
}

static const char *from_options(Location *location, const Locator *locator, const Contract *contract,
                                const Dataset *dataset) {
    LIST_EACH (named, locator->named)
        if (dataset_is_named(dataset, named->name))
            return named->path;
    LIST_EACH (path, locator->unnamed) {
        const char *own = own_part(location, locator, *path, dataset);
        if (own)
            return own;
    }
    if (!contract || locator->unnamed.count != 1)
        return NULL;
    /* Data that is named after no dataset is for whichever is alone in its contract, or alone in having none. */
    const char *path = locator->unnamed.items[0];
    if (locator->dataset_count == 1)
        return !locator->options->datasets.count || dataset_is_named(dataset, locator->options->datasets.items[0])
                   ? path
                   : NULL;
    bool alone = contract->datasets.count == 1 || locator->dataset_count == locator->named.count + 1;
    return alone && !path_is_folder(path) && !run_has_dataset(locator, data_file_stem(locator->arena, path)) ? path
                                                                                                             : NULL;
}

static const Server *choose_server(const Locator *locator, const Contract *contract, Error *error) {
    const char *wanted = locator->options->server;
    StringList names = {0};
    LIST_EACH (server, contract->servers) {
        if (!wanted || text_equal(server->name, wanted))
            return server;
        LIST_PUSH(locator->arena, &names, server->name ? server->name : "");
    }
    if (wanted)
        error_set(error, TROTH_BAD_USAGE, "the contract has no server \"%s\"; it has %s", wanted,
                  names.count ? text_join(locator->arena, names, ", ") : "none");
    return NULL;
}

static bool server_is_usable(const Contract *contract, const Server *server, Error *error) {
    if (server->unresolved)
        return FAIL(error, TROTH_BAD_USAGE, "the server \"%s\" cannot be used: %s", server->name, server->unresolved);
    if (!text_equal_any_case(server->type, "local") && !text_equal_any_case(server->type, "duckdb"))
        return FAIL(
            error, TROTH_BAD_USAGE,
            "the server \"%s\" is of type %s, and only local and duckdb servers can be read; pass --data PATH%s",
            server->name, server->type ? server->type : "none", contract->servers.count > 1 ? " or --server NAME" : "");
    if (!server->location)
        return FAIL(error, TROTH_BAD_USAGE, "the server \"%s\" has no path; pass --data PATH", server->name);
    return contract->folder ||
           FAIL(error, TROTH_BAD_USAGE, "a contract that was read from memory cannot name files; set the data option");
}

static void take_from_server(Location *location, const Locator *locator, const Contract *contract, const Server *server,
                             const Dataset *dataset) {
    Arena *arena = locator->arena;
    const char *path = server->location;
    while (text_starts_with(path, "./"))
        path += 2;
    if (*path != '/' && !strstr(path, "://") && !text_equal(contract->folder, "."))
        path = text_format(arena, "%s/%s", contract->folder, path);
    if (!location->format)
        location->format = text_equal_any_case(server->type, "duckdb") ? "duckdb" : server->format;
    const char *own = own_part(location, locator, path, dataset);
    location->path = own ? own : path;
    location->schema = server->schema;
    if (!location->text.encoding)
        location->text.encoding = server->encoding;
    /* A longer one, such as new_line, is about JSON, whose layout is plain from the file. */
    if (!location->text.delimiter && server->delimiter && strlen(server->delimiter) == 1)
        location->text.delimiter = *server->delimiter;
    if (contract->servers.count > 1 && !locator->options->server)
        location->note = text_format(arena, "from the first server, \"%s\"; --server chooses another", server->name);
}

Location locate_dataset(const Locator *locator, const Contract *contract, const Dataset *dataset, Error *error) {
    const RunOptions *options = locator->options;
    Location location = {.format = options->data_format, .text = options->text};
    location.path = from_options(&location, locator, contract, dataset);
    if (location.path)
        return location;
    if (locator->dataset_count == 1 && !locator->named.count)
        error_set(error, TROTH_BAD_USAGE, "no data is given; pass --data PATH");
    else
        error_set(error, TROTH_BAD_USAGE,
                  "no data is given for \"%s\"; pass --data %s=PATH, or leave it out with --dataset", dataset->name,
                  dataset->name);
    const Server *server = contract ? choose_server(locator, contract, error) : NULL;
    if (server && server_is_usable(contract, server, error))
        take_from_server(&location, locator, contract, server, dataset);
    return location;
}

bool locator_find_files(const DataFiles **out, Locator *locator, const Location *location, Error *error) {
    if (location->rival)
        return FAIL(error, TROTH_BAD_USAGE,
                    "both %s and %s are named after the dataset; name one file, or all of them with a quoted glob",
                    location->path, location->rival);
    const char *key = text_format(locator->arena, "%s:%s", location->format ? location->format : "", location->path);
    *out = name_index_find(&locator->found, key);
    if (*out)
        return true;
    DataFiles *files = NEW(locator->arena, DataFiles);
    if (!data_files_find(files, locator->arena, location->path, location->format, locator->scratch,
                         &locator->options->progress, error))
        return false;
    *out = name_index_add(locator->arena, &locator->found, key, files);
    return true;
}
