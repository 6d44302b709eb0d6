#include "api/options.h"
#include "cli/output.h"
#include "cli/overwrite.h"
#include "report/escape.h"
#include "source/walk.h"

#include <string.h>

typedef struct Listing {
    Arena *arena;
    Buffer lines;
    StringList failures;
} Listing;

/* The lines wait for the end, since a progress bar may be on the screen until then. */
static void note_dataset(void *context, const char *dataset, troth_draft_fate fate, const char *detail) {
    static const char *const verbs[] = {
        [TROTH_DRAFT_WRITTEN] = "wrote", [TROTH_DRAFT_KEPT] = "kept the existing", [TROTH_DRAFT_FAILED] = "failed:"};
    Listing *listing = context;
    const char *line = text_format(listing->arena, "%s: %s %s", dataset, verbs[fate], detail);
    if (fate == TROTH_DRAFT_FAILED)
        LIST_PUSH(listing->arena, &listing->failures, line);
    else
        buffer_format(&listing->lines, "%s\n", escape_visible(listing->arena, line));
}

static bool draft_all(Product *product, const Invocation *invocation, Error *error) {
    if (invocation->output)
        return FAIL(error, TROTH_BAD_USAGE, "--output is for one draft; with --all, pass --out FOLDER");
    Listing listing = {.arena = invocation->arena, .lines = {.arena = invocation->arena}};
    troth_status status = troth_draft_all(invocation->options, note_dataset, &listing, error);
    *product = (Product){buffer_text(&listing.lines), listing.failures, .stands_alone = true};
    return status == TROTH_OK;
}

static bool holds_file(Arena *arena, const char *location, const char *file) {
    StringList files = {0};
    Error ignored;
    walk_files(&files, arena, location, strpbrk(location, "*?[") != NULL, NULL, &ignored);
    LIST_EACH (path, files)
        if (same_file(*path, file))
            return true;
    return false;
}

static bool draft_one(Product *product, const Invocation *invocation, Error *error) {
    Arena *arena = invocation->arena;
    if (invocation->options->draft_folder)
        return FAIL(error, TROTH_BAD_USAGE, "--out goes with --all; for one draft, pass --output FILE");
    for (size_t index = 0; invocation->output && index < invocation->data.count; index++) {
        const char *data = invocation->data.items[index], *equals = strchr(data, '=');
        if (holds_file(arena, data, invocation->output) ||
            (equals && holds_file(arena, equals + 1, invocation->output)))
            return FAIL(error, TROTH_BAD_USAGE, "--output %s would overwrite a file of the data", invocation->output);
    }
    char *text;
    if (troth_draft(&text, invocation->output, invocation->options, error) != TROTH_OK)
        return false;
    product->text = text_copy(arena, text);
    troth_text_free(text);
    return true;
}

static bool draft(Product *product, const Invocation *invocation, Error *error) {
    if (invocation->operands.count)
        return FAIL(error, TROTH_BAD_USAGE, "name the data with --data, as in `troth draft --data %s`",
                    invocation->operands.items[0]);
    return (invocation->options->draft_all ? draft_all : draft_one)(product, invocation, error);
}

const Command draft_command = {
    .name = "draft",
    .job = JOB_DRAFT,
    .operands = "--data PATH",
    .summary = "Write a first contract from data",
    .description = "Profile every row of the data, and write a first contract (ODCS) to standard output. A\n"
                   "comment gives the evidence for each rule.\n"
                   "\n"
                   "Exits 0 with a draft, and 2 if some data cannot be read.\n",
    .examples = "  troth draft --data orders.csv > orders.yaml\n"
                "  troth draft --data shop.duckdb --dataset orders --output contracts/orders.yaml\n"
                "  troth draft --data exports/ --all --out contracts/\n",
    .produce = draft,
};
