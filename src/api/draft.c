/* The public functions that draft contracts. */
#include "monitor/draft.h"

#include "api/guard.h"
#include "api/options.h"
#include "monitor/draft_folder.h"

#include <libgen.h>
#include <string.h>

typedef struct DraftCall {
    Arena *arena;
    Options options;
    const char *path;
    DraftListener listener;
    char *text;
} DraftCall;

static Finder finder_for(const DraftCall *call) {
    return (Finder){call->arena, &call->options.run, scratch_new(call->arena, NULL)};
}

static bool draft_one(void *context, Error *error) {
    DraftCall *call = context;
    Finder finder = finder_for(call);
    FoundDataset dataset;
    if (!dataset_find_one(&dataset, &finder, error))
        return false;
    DraftRequest request = {&dataset, dataset.label,
                            .folder = call->path ? dirname(text_copy(call->arena, call->path)) : NULL};
    const char *text;
    if (!draft_dataset(&text, call->arena, &finder, &request, error))
        return false;
    call->text = strdup(text);
    if (!call->text)
        arena_exhausted(call->arena);
    return true;
}

static bool draft_each(void *context, Error *error) {
    const DraftCall *call = context;
    if (!call->options.draft_folder)
        return FAIL(error, TROTH_BAD_USAGE, "--all needs --out FOLDER, where the contracts are to go");
    Finder finder = finder_for(call);
    return draft_folder(call->options.draft_folder, &finder, call->listener, error);
}

static troth_status run_draft(DraftCall *call, bool (*work)(void *, Error *), const troth_options *options,
                              Error *error) {
    call->arena = arena_new();
    call->options = options_for_call(options);
    troth_status status = api_guard(call->arena, work, call, error);
    arena_free(call->arena);
    return status;
}

troth_status troth_draft(char **out, const char *path, const troth_options *options, troth_error *error) {
    DraftCall call = {.path = path};
    troth_status status = run_draft(&call, draft_one, options, error);
    *out = call.text;
    return status;
}

troth_status troth_draft_all(const troth_options *options, troth_drafted callback, void *context, troth_error *error) {
    return run_draft(&(DraftCall){.listener = {callback, context}}, draft_each, options, error);
}
