#include "gate/batch.h"

#include "check/names.h"
#include "check/threshold.h"
#include "gate/mended.h"

static bool has_named_data(const Locator *locator, const Dataset *dataset) {
    LIST_EACH (named, locator->named)
        if (dataset_is_named(dataset, named->name))
            return true;
    return false;
}

/* A path by itself is the batch, and paths with names are then the data that its rules refer to. */
static const Dataset *dataset_of_data(const Locator *locator, const Contract *contract) {
    const Dataset *candidate = NULL;
    size_t candidates = 0;
    bool has_path = locator->unnamed.count == 1;
    LIST_EACH (dataset, contract->datasets) {
        if (has_path && dataset_is_named(*dataset, data_file_stem(locator->arena, locator->unnamed.items[0])))
            return *dataset;
        if (has_named_data(locator, *dataset) != has_path || contract->datasets.count == 1) {
            candidate = *dataset;
            candidates++;
        }
    }
    return candidates == 1 ? candidate : NULL;
}

static bool choose_dataset(const Dataset **out, Batching *batch, Arena *arena, ContractList contracts, Error *error) {
    const Contract *contract = batch->contract;
    StringList chosen = batch->options.datasets, names = {0};
    if (!locator_start(&batch->locator, arena, contracts, &batch->options, error) ||
        !dataset_names_are_known(&batch->locator, error))
        return false;
    *out = chosen.count ? contract_find_dataset(contract, chosen.items[0]) : dataset_of_data(&batch->locator, contract);
    LIST_EACH (dataset, contract->datasets)
        LIST_PUSH(arena, &names, (*dataset)->name);
    if (!names.count)
        return FAIL(error, TROTH_BAD_CONTRACT, "%s declares no dataset", contract->file->path);
    if (!*out || chosen.count > 1)
        return FAIL(error, TROTH_BAD_USAGE, "a gate splits one dataset; name it with --dataset, from: %s",
                    text_join(arena, names, ", "));
    batch->options.datasets = (StringList){0};
    LIST_PUSH(arena, &batch->options.datasets, (*out)->name);
    return locator_start(&batch->locator, arena, contracts, &batch->options, error);
}

bool batch_find(Batching *out, Arena *arena, const Contract *contract, const RunOptions *options, Error *error) {
    *out = (Batching){.contract = contract, .options = *options};
    ContractList contracts = {0};
    LIST_PUSH(arena, &contracts, contract);
    const Dataset *dataset;
    const DataFiles *files;
    if (!choose_dataset(&dataset, out, arena, contracts, error))
        return false;
    Location location = locate_dataset(&out->locator, contract, dataset, error);
    if (!location.path)
        return true;
    if (!locator_find_files(&files, &out->locator, &location, error))
        return error_is_local(error) && !text_equal(location.path, "-");
    out->format = files->format;
    out->reads_standard_input = text_equal(location.path, "-");
    LIST_EACH (file, files->list) {
        struct stat state = {0};
        stat(file->path, &state);
        LIST_PUSH(arena, &out->paths, file->path);
        LIST_PUSH(arena, &out->states, state);
    }
    /* The locator keeps these files, so the session is given the restored ones. */
    size_t restored;
    if (!mended_files_restore(&restored, (DataFiles *)files, arena, &location.text, out->locator.scratch,
                              &options->progress, error))
        return false;
    out->was_rejected = restored == files->list.count;
    return true;
}

bool batch_spares_inputs(const Batching *batch, const Session *session, const Output *output, Error *error) {
    bool replaces = output_would_replace(output, batch->contract->file->path) ||
                    (batch->reads_standard_input && output_would_replace(output, "/dev/stdin"));
    LIST_EACH (path, batch->paths)
        replaces |= output_would_replace(output, *path);
    LIST_EACH (subject, session->subjects)
        for (size_t index = 0; (*subject)->request.files && index < (*subject)->request.files->list.count; index++)
            replaces |= output_would_replace(output, (*subject)->request.files->list.items[index].path);
    return !replaces ||
           FAIL(error, TROTH_BAD_USAGE, "%s %s would overwrite an input of this run", output->flag, output->label);
}

static bool describes_whole_batch(const Subject *subject, const PlannedCheck *planned) {
    static const bool kinds[RULE_PROSE + 1] = {
        [RULE_ROW_COUNT] = true, [RULE_AGGREGATE] = true, [RULE_FRESHNESS] = true, [RULE_DEADLINE] = true};
    const Rule *rule = planned->rule;
    /* That no record has an optional key says little of so few. */
    if (!rule)
        return subject->table->keyed && text_equal(planned->type, "present") &&
               !subject_facts(subject, planned->column)->required;
    /* SQL that must give 0 counts faults, which mending may have brought in. */
    bool is_sql = rule->kind == RULE_QUERY || rule->kind == RULE_EXPRESSION;
    return kinds[rule->kind] || (is_sql && !tier_is_zero(rule->threshold.tiers));
}

void batch_excuse_whole_rules(const Subject *subject, const Examination *examination) {
    for (size_t index = 0; examination->plan && index < examination->plan->checks.count; index++) {
        Check *check = &examination->checks[index];
        bool objects = check->outcome == CHECK_FAILED || check->outcome == CHECK_WARNED;
        if (objects && describes_whole_batch(subject, examination->plan->checks.items[index]))
            *check = (Check){.id = check->id,
                             .type = check->type,
                             .column = check->column,
                             .name = check->name,
                             .outcome = CHECK_SKIPPED,
                             .message = "it is about a whole batch, and these are only the rejected rows of one"};
    }
}

bool batch_is_unchanged(const Batching *batch, Error *error) {
    for (size_t index = 0; index < batch->paths.count; index++) {
        const struct stat *before = &batch->states.items[index];
        struct stat now;
        if (stat(batch->paths.items[index], &now) != 0 || now.st_ino != before->st_ino ||
            now.st_size != before->st_size || now.st_mtim.tv_sec != before->st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != before->st_mtim.tv_nsec)
            return FAIL(error, TROTH_BAD_DATA, "%s changed while it was being read, so nothing was written",
                        batch->paths.items[index]);
    }
    return true;
}
