#include "api/contracts.h"

#include "api/guard.h"
#include "base/name_index.h"
#include "lint/lint.h"
#include "report/wording.h"

#include <stdlib.h>

static LoadOptions load_options(const Options *options, Job job) {
    return (LoadOptions){.variables = options->variables, .now = options->run.now, .for_linting = job == JOB_LINT};
}

/* Adds to what the reader has `found`, and says whether the contract is fit to run. */
static bool check_soundness(const Contract *model, Diagnostics *found) {
    if (model)
        lint_soundness(model, found);
    return model && !diagnostics_count(found, SEVERITY_ERROR);
}

/* True the first time that a file is met, under whatever name. */
static bool is_new_file(NameIndex *seen, Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    arena_defer(arena, free, real);
    size_t count = seen->count;
    name_index_add(arena, seen, real ? real : path, seen);
    return seen->count > count;
}

bool contracts_load(LoadedContractList *out, Arena *arena, StringList paths, const Options *options, Job job,
                    Diagnostics *diagnostics, Error *error) {
    StringList files = {0};
    LIST_EACH (path, paths)
        contract_paths_find(&files, arena, *path, diagnostics);
    LoadOptions load = load_options(options, job);
    NameIndex seen = {0};
    for (size_t index = 0; index < files.count; index++) {
        const char *path = files.items[index];
        if (!progress_report(&options->run.progress, "reading contracts", (double)index / (double)files.count, error))
            return false;
        if (!is_new_file(&seen, arena, path))
            continue;
        Diagnostics found = {.arena = diagnostics->arena};
        const Contract *model = contract_read_file(arena, path, &load, &found);
        LIST_PUSH(arena, out, (LoadedContract){path, model, check_soundness(model, &found)});
        LIST_EACH (diagnostic, found.list)
            LIST_PUSH(diagnostics->arena, &diagnostics->list, *diagnostic);
    }
    return true;
}

typedef struct LoadCall {
    Arena *arena;
    SourceFile file; /* With no text, it is read from its path. */
    LoadOptions load;
    troth_contract *contract;
} LoadCall;

/* An error has room for one message, so it gets the first fault and a count of the rest. */
static bool refuse(Diagnostics *found, Error *error) {
    diagnostics_sort(found);
    size_t count = diagnostics_count(found, SEVERITY_ERROR);
    LIST_EACH (diagnostic, found->list) {
        if ((*diagnostic)->severity != SEVERITY_ERROR)
            continue;
        const char *rest = count > 1 ? text_format(found->arena, " (and %zu more)", count - 1) : "";
        return FAIL(error, TROTH_BAD_CONTRACT, "%s%s", diagnostic_line(found->arena, *diagnostic), rest);
    }
    return FAIL(error, TROTH_BAD_CONTRACT, "the contract cannot be read");
}

static const Contract *read_model(const LoadCall *call, Diagnostics *found) {
    const char *path = text_copy(call->arena, call->file.path);
    if (!call->file.text)
        return contract_read_file(call->arena, path, &call->load, found);
    SourceFile *file = NEW(call->arena, SourceFile);
    *file = (SourceFile){path, text_slice(call->arena, call->file.text, call->file.length), call->file.length};
    return contract_read_text(call->arena, file, &call->load, found);
}

static bool load_one(void *context, Error *error) {
    LoadCall *call = context;
    /* The model may point at variables' values, and it outlives the options. */
    VariableList variables = {0};
    LIST_EACH (variable, call->load.variables)
        LIST_PUSH(call->arena, &variables,
                  (Variable){text_copy(call->arena, variable->name), text_copy(call->arena, variable->value)});
    call->load.variables = variables;

    Diagnostics found = {.arena = call->arena};
    const Contract *model = read_model(call, &found);
    if (!check_soundness(model, &found))
        return refuse(&found, error);
    call->contract = NEW(call->arena, troth_contract);
    *call->contract = (troth_contract){call->arena, model};
    return true;
}

static troth_status open_contract(troth_contract **out, SourceFile file, const troth_options *options, Error *error) {
    Options settled = options_for_call(options);
    LoadCall call = {.arena = arena_new(), .file = file, .load = load_options(&settled, JOB_VERIFY)};
    call.load.sealed = file.text != NULL;
    troth_status status = api_guard(call.arena, load_one, &call, error);
    if (status != TROTH_OK)
        arena_free(call.arena);
    *out = call.contract;
    return status;
}

troth_status troth_contract_load(troth_contract **out, const char *path, const troth_options *options,
                                 troth_error *error) {
    return open_contract(out, (SourceFile){.path = path}, options, error);
}

troth_status troth_contract_parse(troth_contract **out, const char *text, size_t length, const char *name,
                                  const troth_options *options, troth_error *error) {
    return open_contract(out, (SourceFile){name ? name : "contract", length ? text : "", length}, options, error);
}

void troth_contract_free(troth_contract *contract) {
    if (contract)
        arena_free(contract->arena);
}
