/* Markdown for a pull request's comment or a CI job's summary. */
#include "report/escape.h"
#include "report/finding.h"
#include "report/wording.h"

#include <string.h>

/* A run of at least `least` backticks that nothing in the text can close. */
static const char *fence_for(Arena *arena, const char *text, size_t least) {
    size_t length = least;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        if (strspn(at, "`") >= length)
            length = strspn(at, "`") + 1;
    return memset(arena_alloc(arena, length + 1), '`', length);
}

/* Values go in code, where a host makes no link of an address and notifies no @name. */
static const char *code(Arena *arena, const char *text) {
    if (!*text)
        return "";
    text = escape_visible(arena, text);
    const char *fence = fence_for(arena, text, 1);
    const char *padding = strchr(text, '`') ? " " : "";
    return text_format(arena, "%s%s%s%s%s", fence, padding, text, padding, fence);
}

static void put_item(Report *report, const char *label, const char *text) {
    if (text)
        buffer_format(&report->text, "- %s: %s\n", label, escape_markdown(report->arena, text));
}

static void put_rows(Report *report, const Finding *finding) {
    Arena *arena = report->arena;
    if (finding->rows.count)
        buffer_add(&report->text, "- Data:\n");
    LIST_EACH (row, finding->rows) {
        const char *note = row->sample->note;
        const char *line = text_format(arena, "%s %s%s", code(arena, row->position), code(arena, row->value),
                                       note ? text_format(arena, " (%s)", escape_markdown(arena, note)) : "");
        buffer_format(&report->text, "  - %s\n", text_trim(arena, line));
    }
    if (finding->more_rows)
        buffer_format(&report->text, "  - %s\n", finding->more_rows);
}

static void put_finding(Report *report, const Finding *finding) {
    Arena *arena = report->arena;
    buffer_format(&report->text, "\n**%s** %s: %s\n\n", verdict_word(finding->outcome), code(arena, finding->subject),
                  escape_markdown(arena, finding->message));
    put_item(report, "Name", finding->name);
    put_item(report, "Columns", finding->columns);
    if (finding->place_label)
        buffer_format(&report->text, "- At %s%s%s\n", code(arena, finding->place_label), finding->excerpt ? ": " : "",
                      code(arena, finding->excerpt ? finding->excerpt : ""));
    if (finding->filter)
        buffer_format(&report->text, "- Where: %s\n", code(arena, finding->filter));
    put_rows(report, finding);
    put_item(report, "Help", finding->help);
    if (report->result->contracts.count > 1)
        put_item(report, "Owner", finding->owner);
}

static void put_contract(Report *report, const ContractResult *contract) {
    Arena *arena = report->arena;
    buffer_format(&report->text, "\n### %s\n\n", escape_markdown(arena, contract_label(arena, contract)));
    LIST_EACH (dataset, contract->datasets) {
        put_item(report, code(arena, dataset->name), dataset_summary(arena, dataset));
        LIST_EACH (note, dataset->notes)
            put_item(report, "Note", *note);
    }
    put_item(report, "Owner", owner_label(arena, contract));
    LIST_EACH (query, contract->queries) {
        const char *fence = fence_for(arena, *query, 3);
        buffer_format(&report->text, "\n%ssql\n%s\n%s\n", fence, escape_visible_lines(arena, *query), fence);
    }
}

void report_write_markdown(Report *report) {
    const Result *result = report->result;
    buffer_format(&report->text, "## Troth: %s\n\n%s\n", verdict_word(run_verdict(result)),
                  run_summary(report->arena, result));
    FindingList lists[] = {findings_of_diagnostics(report), findings_in_order(report, report->verbose)};
    for (size_t index = 0; index < COUNT_OF(lists); index++)
        LIST_EACH (finding, lists[index])
            put_finding(report, finding);
    if (result->job != JOB_LINT)
        LIST_EACH (contract, result->contracts)
            put_contract(report, *contract);
}
