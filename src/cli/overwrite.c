#include "cli/overwrite.h"

#include "api/options.h"
#include "check/locate.h"
#include "gate/output.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool same_file(const char *left, const char *right) {
    struct stat first, second;
    return stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The output's real path, then each folder that it lies in. */
static StringList lineage_of(Arena *arena, const char *output) {
    StringList lineage = {0};
    char *path = realpath(output, NULL);
    arena_defer(arena, free, path);
    for (char *slash; path && (slash = strrchr(path, '/')); *slash = '\0')
        LIST_PUSH(arena, &lineage, text_copy(arena, path));
    return lineage;
}

static bool is_any_of(const char *path, StringList files) {
    LIST_EACH (file, files)
        if (same_file(path, *file))
            return true;
    return false;
}

static bool location_reaches(const char *location, StringList files) {
    glob_t found;
    bool reaches = is_any_of(text_equal(location, "-") ? "/dev/stdin" : location, files);
    if (glob(location, GLOB_NOSORT | GLOB_BRACE, NULL, &found) != 0)
        return reaches;
    for (size_t index = 0; index < found.gl_pathc && !reaches; index++)
        reaches = is_any_of(found.gl_pathv[index], files);
    globfree(&found);
    return reaches;
}

static bool is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_named(const Invocation *invocation, StringList contract_files) {
    Arena *arena = invocation->arena;
    StringList output = {0};
    LIST_PUSH(arena, &output, invocation->output);
    LIST_EACH (file, contract_files)
        if (is_any_of(*file, output))
            return true;
    LIST_EACH (data, invocation->data) {
        const char *equals = strchr(*data, '=');
        if (location_reaches(*data, output) || (equals && location_reaches(equals + 1, output)))
            return true;
    }
    return false;
}

/* Invalid ones too, as far as they can be read; but not from a pipe, which would then be empty for the run. */
static ContractList read_contracts(StringList files, const Options *options, Diagnostics *ignored) {
    LoadOptions load = {.variables = options->variables, .for_linting = true};
    ContractList contracts = {0};
    LIST_EACH (file, files) {
        const Contract *contract =
            is_regular_file(*file) ? contract_read_file(ignored->arena, *file, &load, ignored) : NULL;
        if (contract)
            LIST_PUSH(ignored->arena, &contracts, contract);
    }
    return contracts;
}

/* A dataset that is a folder takes in all that lies under it. */
static bool is_in_dataset(const Invocation *invocation, ContractList contracts) {
    StringList lineage = lineage_of(invocation->arena, invocation->output);
    Locator locator;
    Error ignored;
    if (!locator_start(&locator, invocation->arena, contracts, &invocation->options->run, &ignored))
        return false;
    LIST_EACH (contract, contracts) {
        LIST_EACH (dataset, (*contract)->datasets) {
            const char *path = locate_dataset(&locator, *contract, *dataset, &ignored).path;
            if (path && location_reaches(path, lineage))
                return true;
        }
    }
    return false;
}

static bool is_output_of_gate(const Invocation *invocation) {
    const GateOptions *gate = &invocation->options->gate;
    const char *const files[] = {gate->accept, gate->reject},
                      *report = output_resolve(invocation->arena, invocation->output);
    for (size_t index = 0; report && index < COUNT_OF(files); index++)
        if (files[index] && text_equal(output_resolve(invocation->arena, files[index]), report))
            return true;
    return false;
}

bool overwrite_check(const Invocation *invocation, Error *error) {
    if (invocation->output && is_output_of_gate(invocation))
        return FAIL(error, TROTH_BAD_USAGE, "--output %s is also where the gate's rows go", invocation->output);
    if (!invocation->output || !is_regular_file(invocation->output))
        return true;
    Diagnostics ignored = {.arena = invocation->arena};
    StringList files = {0};
    LIST_EACH (operand, invocation->operands)
        contract_paths_find(&files, invocation->arena, *operand, &ignored);
    if (is_named(invocation, files) || is_in_dataset(invocation, read_contracts(files, invocation->options, &ignored)))
        return FAIL(error, TROTH_BAD_USAGE, "--output %s would overwrite an input of this run", invocation->output);
    return true;
}
