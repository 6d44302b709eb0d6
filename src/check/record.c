#include "check/record.h"

#include "check/judge.h"

const char *without_secrets(Arena *arena, const Contract *contract, const char *text) {
    LIST_EACH (secret, contract->secrets)
        text = text ? text_replace(arena, text, *secret, MASKED_VALUE) : NULL;
    return text_copy(arena, text);
}

static const char *keep(const Recorder *recorder, const char *text) {
    return without_secrets(recorder->result->arena, recorder->contract, text);
}

Recorder record_contract(Result *result, const Contract *contract, const RunOptions *options) {
    OnFailure on_failure = options_on_failure(options, contract);
    Recorder recorder = {result, contract, NEW(result->arena, ContractResult), on_failure == ON_FAILURE_WARN};
    *recorder.entry = (ContractResult){.file = keep(&recorder, contract->file->path),
                                       .id = keep(&recorder, contract->id),
                                       .name = keep(&recorder, contract->name),
                                       .version = keep(&recorder, contract->version),
                                       .owner = keep(&recorder, contract->owner),
                                       .technical_owner = keep(&recorder, contract->technical_owner)};
    LIST_PUSH(result->arena, &result->contracts, recorder.entry);
    return recorder;
}

static void record_check(const Recorder *recorder, const Dataset *dataset, const Check *found, Span span) {
    Arena *arena = recorder->result->arena;
    Check check = *found;
    const char **const texts[] = {&check.id, &check.column, &check.name, &check.message, &check.help, &check.filter};
    for (size_t index = 0; index < COUNT_OF(texts); index++)
        *texts[index] = keep(recorder, *texts[index]);
    check.type = text_copy(arena, check.type);
    check.value = text_copy(arena, check.value);
    check.unit = text_copy(arena, check.unit);
    check.dataset = dataset ? keep(recorder, dataset->name) : NULL;
    check.source = place_of(arena, span.file ? span : (Span){.file = recorder->contract->file});
    if (check.outcome == CHECK_FAILED && recorder->failures_warn)
        check.outcome = CHECK_WARNED;
    check.samples = (__typeof__(check.samples)){0};
    LIST_EACH (sample, found->samples)
        LIST_PUSH(arena, &check.samples,
                  (Sample){keep(recorder, sample->file), sample->row, sample->line, keep(recorder, sample->value),
                           keep(recorder, sample->note)});
    LIST_PUSH(arena, &recorder->entry->checks, check);
}

static void record_skipped(const Recorder *recorder, Arena *arena, const Dataset *dataset, RuleList rules) {
    LIST_EACH (rule, rules) {
        Check check = judge_check(arena, plan_skipped_rule(arena, *rule), NULL, false);
        record_check(recorder, dataset, &check, (*rule)->span);
    }
}

static void record_unreadable(const Recorder *recorder, Arena *arena, const Subject *subject) {
    const Dataset *dataset = subject->dataset;
    Check check = {.id = text_format(arena, "%s.readable", dataset->name),
                   .type = "readable",
                   .outcome = CHECK_ERROR,
                   .message = subject->reason};
    record_check(recorder, dataset, &check, dataset->span);
    record_skipped(recorder, arena, dataset, dataset->rules);
}

static DatasetResult summarise(const Recorder *recorder, Arena *arena, const Subject *subject,
                               const Examination *examination) {
    const DataFiles *files = subject->request.files;
    const char *location = files && files->list.count == 1 ? files->list.items[0].label : subject->location.path;
    DatasetResult summary = {.name = keep(recorder, subject->dataset->name),
                             .location = keep(recorder, location),
                             .file_count = files ? files->list.count : 0,
                             .read = examination->plan != NULL};
    if (subject->location.note)
        LIST_PUSH(recorder->result->arena, &summary.notes, keep(recorder, subject->location.note));
    if (!examination->plan)
        return summary;
    summary.rows = measure_of(&examination->measures, examination->plan->rows)->tally.rows;
    SourceSummary source = subject->table->source ? source_summary(arena, subject->table->source) : (SourceSummary){0};
    summary.blank_lines = source.blank_lines;
    LIST_EACH (note, source.notes)
        LIST_PUSH(recorder->result->arena, &summary.notes, keep(recorder, *note));
    return summary;
}

void record_dataset(const Recorder *recorder, const Session *session, const Subject *subject,
                    const Examination *examination) {
    const Plan *plan = examination->plan;
    LIST_PUSH(recorder->result->arena, &recorder->entry->datasets,
              summarise(recorder, session->arena, subject, examination));
    if (!plan)
        record_unreadable(recorder, session->arena, subject);
    for (size_t index = 0; plan && index < plan->checks.count; index++)
        record_check(recorder, subject->dataset, &examination->checks[index], plan->checks.items[index]->span);
}

static bool promises_something(const Dataset *dataset) {
    LIST_EACH (rule, dataset->rules)
        if ((*rule)->kind != RULE_UNSUPPORTED && (*rule)->kind != RULE_PROSE)
            return true;
    return dataset->columns.count > 0;
}

void record_rest(const Recorder *recorder, const Session *session) {
    bool anything_checked = false;
    LIST_EACH (subject, session->subjects)
        anything_checked |= (*subject)->checked && promises_something((*subject)->dataset);
    if (!anything_checked)
        diagnose(&recorder->result->diagnostics, SEVERITY_ERROR, "nothing-to-check",
                 (Span){.file = recorder->contract->file},
                 "no checks were run: the contract declares no column, and no rule that data can show");

    record_skipped(recorder, session->arena, NULL, recorder->contract->rules);
}

void record_queries(const Recorder *recorder, const Session *session) {
    if (session->options->explain)
        LIST_EACH (query, session->engine->queries)
            LIST_PUSH(recorder->result->arena, &recorder->entry->queries, keep(recorder, *query));
}
