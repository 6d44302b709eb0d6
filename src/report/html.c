/* One self-contained page: no script, and nothing fetched. */
#include "base/calendar.h"
#include "report/escape.h"
#include "report/finding.h"
#include "report/html_style.h"
#include "report/wording.h"

/* `text` between two pieces of our own markup, or nothing at all if it is NULL. */
static void put(Report *report, const char *before, const char *text, const char *after) {
    if (text)
        buffer_format(&report->text, "%s%s%s", before,
                      escape_markup(report->arena, escape_visible(report->arena, text)), after);
}

static void put_head(Report *report, CheckOutcome verdict) {
    buffer_format(&report->text,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "style-src 'unsafe-inline'\">\n<title>Troth: %s</title>\n<style>\n%s</style>\n</head>\n",
                  check_outcome_name(verdict), html_style);
}

static void put_header(Report *report, CheckOutcome verdict) {
    buffer_format(&report->text, "<header class=\"%s\">\n<h1>%s</h1>\n", check_outcome_name(verdict),
                  verdict_word(verdict));
    put(report, "<p>", run_summary(report->arena, report->result), "</p>\n");
    CheckCounts counts = result_counts(report->result);
    buffer_add(&report->text, "<div class=\"bar\" aria-hidden=\"true\">");
    for (int outcome = CHECK_ERROR; outcome >= CHECK_PASSED; outcome--)
        if (counts.by_outcome[outcome])
            buffer_format(&report->text, "<i class=\"%s\" style=\"flex:%zu\"></i>",
                          check_outcome_name((CheckOutcome)outcome), counts.by_outcome[outcome]);
    buffer_add(&report->text, "</div>\n</header>\n");
}

static void put_rows(Report *report, const Finding *finding) {
    if (!finding->rows.count)
        return;
    buffer_add(&report->text, "<dt>Data</dt><dd><table>\n");
    LIST_EACH (row, finding->rows) {
        put(report, "<tr><td>", row->position, "</td>");
        put(report, "<td><code>", row->value, "</code></td>");
        put(report, "<td class=\"soft\">", row->sample->note ? row->sample->note : "", "</td></tr>\n");
    }
    buffer_add(&report->text, "</table>");
    put(report, "<span class=\"soft\">", finding->more_rows, "</span>");
    buffer_add(&report->text, "</dd>\n");
}

static void put_finding(Report *report, const Finding *finding) {
    buffer_format(&report->text, "<section class=\"%s\">\n<h3><span class=\"verdict\">%s</span> ",
                  check_outcome_name(finding->outcome), verdict_word(finding->outcome));
    put(report, "<b>", finding->subject, "</b>: ");
    put(report, "", finding->message, "</h3>\n<dl>");
    put(report, "<dt>Name</dt><dd>", finding->name, "</dd>\n");
    put(report, "<dt>Columns</dt><dd>", finding->columns, "</dd>\n");
    if (finding->place_label) {
        put(report, "<dt>Contract</dt><dd>", finding->place_label, " ");
        put(report, "<code>", finding->excerpt ? finding->excerpt : "", "</code></dd>\n");
    }
    put(report, "<dt>Where</dt><dd><code>", finding->filter, "</code></dd>\n");
    put_rows(report, finding);
    put(report, "<dt>Help</dt><dd>", finding->help, "</dd>\n");
    if (report->result->contracts.count > 1)
        put(report, "<dt>Owner</dt><dd>", finding->owner, "</dd>\n");
    buffer_add(&report->text, "</dl>\n</section>\n");
}

static void put_passes(Report *report, FindingList findings) {
    size_t count = result_counts(report->result).by_outcome[CHECK_PASSED];
    if (!count)
        return;
    buffer_format(&report->text, "<details%s><summary>%s passed</summary>\n<table>\n", report->verbose ? " open" : "",
                  text_counted(report->arena, count, "check"));
    LIST_EACH (finding, findings) {
        if (finding->outcome != CHECK_PASSED)
            continue;
        put(report, "<tr><td><b>", finding->subject, "</b></td>");
        put(report, "<td>", finding->message, "</td>");
        put(report, "<td class=\"soft\">", finding->place_label ? finding->place_label : "", "</td></tr>\n");
    }
    buffer_add(&report->text, "</table>\n</details>\n");
}

static void put_contract(Report *report, const ContractResult *contract) {
    Arena *arena = report->arena;
    put(report, "<section>\n<h3><b>", contract_label(arena, contract), "</b></h3>\n<dl>");
    put(report, "<dt>Owner</dt><dd>", owner_label(arena, contract), "</dd>\n");
    LIST_EACH (dataset, contract->datasets) {
        put(report, "<dt>Dataset</dt><dd><b>", dataset->name, "</b>: ");
        put(report, "", dataset_summary(arena, dataset), "</dd>\n");
        LIST_EACH (note, dataset->notes)
            put(report, "<dt>Note</dt><dd>", *note, "</dd>\n");
    }
    buffer_add(&report->text, "</dl>\n");
    LIST_EACH (query, contract->queries)
        buffer_format(&report->text, "<pre>%s</pre>\n", escape_markup(arena, *query));
    buffer_add(&report->text, "</section>\n");
}

void report_write_html(Report *report) {
    const Result *result = report->result;
    put_head(report, run_verdict(result));
    buffer_add(&report->text, "<body>\n<main>\n");
    put_header(report, run_verdict(result));
    FindingList diagnostics = findings_of_diagnostics(report), checks = findings_in_order(report, true);
    LIST_EACH (finding, diagnostics)
        put_finding(report, finding);
    LIST_EACH (finding, checks)
        if (finding->outcome != CHECK_PASSED)
            put_finding(report, finding);
    put_passes(report, checks);
    if (result->contracts.count)
        buffer_add(&report->text, "<h2>What was checked</h2>\n");
    LIST_EACH (contract, result->contracts)
        put_contract(report, *contract);
    buffer_format(&report->text, "<footer>Troth %s", TROTH_VERSION);
    if (result->now)
        put(report, ", as of ", calendar_format(report->arena, result->now - result->now % MICROS_PER_SECOND), " UTC");
    buffer_add(&report->text, "</footer>\n</main>\n</body>\n</html>\n");
}
