#include "report/finding.h"

#include "base/name_index.h"
#include "report/escape.h"
#include "report/wording.h"

#include <inttypes.h>

enum { LONGEST_VALUE = 100, LONGEST_EXCERPT = 100, LONGEST_NAME = 200, MOST_COLUMNS_NAMED = 8 };

static const char *excerpt_of(Arena *arena, const Place *place) {
    return place->excerpt ? text_shorten(arena, text_trim(arena, place->excerpt), LONGEST_EXCERPT) : NULL;
}

/* Where the data is one file, the report names it once and its rows need not. */
static bool is_only_file(const ContractResult *contract, const Check *check) {
    LIST_EACH (dataset, contract->datasets)
        if (text_equal(dataset->name, check->dataset))
            return dataset->file_count <= 1;
    return false;
}

static const char *position_of(Arena *arena, const Sample *sample, bool with_file) {
    const char *position = sample->line  ? text_format(arena, "line %" PRIu64, sample->line)
                           : sample->row ? text_format(arena, "row %" PRIu64, sample->row)
                                         : "";
    return with_file && sample->file ? text_trim(arena, text_format(arena, "%s %s", sample->file, position)) : position;
}

static const char *value_of(Arena *arena, const Sample *sample, const Check *check) {
    if (!sample->value)
        return check->column ? "(null)" : "";
    const char *value = text_shorten(arena, sample->value, LONGEST_VALUE);
    bool ends_show = *value && *value != ' ' && !text_ends_with(value, " ");
    return ends_show ? value : text_format(arena, "\"%s\"", value);
}

static void add_rows(Finding *finding, Arena *arena, const ContractResult *contract, const Check *check) {
    bool with_file = check->samples.count && !is_only_file(contract, check);
    LIST_EACH (sample, check->samples)
        LIST_PUSH(arena, &finding->rows,
                  (ShownRow){sample, position_of(arena, sample, with_file), value_of(arena, sample, check)});
    if (check->samples.count && check->counts_rows && check->failed_rows > check->samples.count)
        finding->more_rows =
            text_format(arena, "and %s", text_counted(arena, check->failed_rows - check->samples.count, "more row"));
}

static void settle_weight(Finding *finding, const Result *result, bool skip_warns) {
    finding->warns = finding->outcome == CHECK_WARNED || skip_warns;
    finding->fails_run = finding->outcome >= CHECK_FAILED || (finding->warns && result->strict);
}

Finding finding_of_check(const Report *report, const ContractResult *contract, const Check *check) {
    Arena *arena = report->arena;
    Finding finding = {.outcome = check->outcome,
                       .kind = check->type,
                       .id = check->id,
                       .subject = check_subject(arena, check),
                       .message = check->message,
                       .place = check->source,
                       .place_label = place_label(arena, &check->source, false),
                       .excerpt = excerpt_of(arena, &check->source),
                       .name = check->name ? text_shorten(arena, text_trim(arena, check->name), LONGEST_NAME) : NULL,
                       .filter = check->filter,
                       .help = check->help,
                       .owner = owner_label(arena, contract)};
    settle_weight(&finding, report->result, check->skip_warns);
    add_rows(&finding, arena, contract, check);
    return finding;
}

Finding finding_of_diagnostic(const Report *report, const Diagnostic *diagnostic) {
    Arena *arena = report->arena;
    bool is_verdict = report->result->job == JOB_LINT && !text_equal(diagnostic->code, CODE_UNREADABLE);
    CheckOutcome on_error = is_verdict ? CHECK_FAILED : CHECK_ERROR;
    const char *label = place_label(arena, &diagnostic->place, true);
    Finding finding = {.outcome = diagnostic->severity == SEVERITY_ERROR ? on_error : CHECK_WARNED,
                       .kind = diagnostic->code,
                       .id = label ? text_format(arena, "%s at %s", diagnostic->code, label) : diagnostic->code,
                       .subject = diagnostic->code,
                       .message = diagnostic->message,
                       .place = diagnostic->place,
                       .place_label = label,
                       .excerpt = excerpt_of(arena, &diagnostic->place),
                       .help = diagnostic->help};
    settle_weight(&finding, report->result, false);
    return finding;
}

FindingList findings_of_diagnostics(const Report *report) {
    FindingList findings = {0};
    LIST_EACH (diagnostic, report->result->diagnostics.list)
        if (report->result->job == JOB_LINT || (*diagnostic)->severity == SEVERITY_ERROR)
            LIST_PUSH(report->arena, &findings, finding_of_diagnostic(report, *diagnostic));
    return findings;
}

typedef struct Group {
    const Check *first;
    size_t count;
    bool one_subject;
    NameIndex seen;
    StringList columns;
} Group;
typedef LIST(Group *) GroupList;

static void join_group(Arena *arena, Group *group, const Check *check) {
    group->count++;
    group->one_subject &= text_equal(check->column, group->first->column);
    if (check->column && !name_index_find(&group->seen, check->column)) {
        name_index_add(arena, &group->seen, check->column, group);
        LIST_PUSH(arena, &group->columns, check->column);
    }
}

static GroupList group_checks(const Report *report, const ContractResult *contract, CheckOutcome outcome) {
    Arena *arena = report->arena;
    bool merges = !report->verbose && (outcome == CHECK_SKIPPED || outcome == CHECK_ERROR);
    NameIndex by_reason = {0};
    GroupList groups = {0};
    LIST_EACH (check, contract->checks) {
        if (check->outcome != outcome)
            continue;
        Group *group = NEW(arena, Group);
        *group = (Group){.first = check, .one_subject = true};
        if (merges) {
            const char *dataset = check->dataset ? check->dataset : "";
            group = name_index_add(arena, &by_reason, text_format(arena, "%s\n%s", dataset, check->message), group);
        }
        if (!group->count)
            LIST_PUSH(arena, &groups, group);
        join_group(arena, group, check);
    }
    return groups;
}

static const char *name_columns(Arena *arena, StringList columns) {
    size_t unnamed = columns.count > MOST_COLUMNS_NAMED ? columns.count - MOST_COLUMNS_NAMED : 0;
    columns.count -= unnamed;
    const char *named = text_join(arena, columns, ", ");
    return unnamed ? text_format(arena, "%s and %zu more", named, unnamed) : named;
}

static Finding finding_of_group(const Report *report, const ContractResult *contract, const Group *group) {
    Arena *arena = report->arena;
    Finding finding = finding_of_check(report, contract, group->first);
    if (group->count == 1)
        return finding;
    const char *subject = group->one_subject || !group->first->dataset ? finding.subject : group->first->dataset;
    finding.subject = text_format(arena, "%s (%s)", subject, text_counted(arena, group->count, "check"));
    finding.columns = group->one_subject ? NULL : name_columns(arena, group->columns);
    /* These were the first check's alone. */
    finding.name = finding.filter = finding.excerpt = finding.place_label = NULL;
    return finding;
}

static FindingList findings_of_outcome(const Report *report, CheckOutcome outcome) {
    FindingList findings = {0};
    LIST_EACH (contract, report->result->contracts) {
        GroupList groups = group_checks(report, *contract, outcome);
        LIST_EACH (group, groups)
            LIST_PUSH(report->arena, &findings, finding_of_group(report, *contract, *group));
    }
    return findings;
}

FindingList findings_in_order(const Report *report, bool with_passes) {
    static const CheckOutcome order[] = {CHECK_FAILED, CHECK_WARNED, CHECK_ERROR, CHECK_SKIPPED, CHECK_PASSED};
    FindingList findings = {0};
    for (size_t index = 0; index < COUNT_OF(order) - !with_passes; index++) {
        FindingList part = findings_of_outcome(report, order[index]);
        LIST_EACH (finding, part)
            LIST_PUSH(report->arena, &findings, *finding);
    }
    return findings;
}

static void add_detail(Buffer *details, const char *label, const char *text) {
    if (text && *text)
        buffer_format(details, "%s%s%s\n", escape_visible(details->arena, label), *label ? ": " : "",
                      escape_visible(details->arena, text));
}

const char *finding_details(Arena *arena, const Finding *finding) {
    Buffer details = {.arena = arena};
    add_detail(&details, "name", finding->name);
    if (finding->place_label)
        add_detail(&details, finding->place_label, finding->excerpt);
    add_detail(&details, "where", finding->filter);
    LIST_EACH (row, finding->rows) {
        const char *note = row->sample->note;
        add_detail(&details, position_of(arena, row->sample, true),
                   note ? text_format(arena, "%s (%s)", row->value, note) : row->value);
    }
    add_detail(&details, "", finding->more_rows);
    add_detail(&details, "help", finding->help);
    add_detail(&details, "owner", finding->owner);
    return buffer_text(&details);
}
