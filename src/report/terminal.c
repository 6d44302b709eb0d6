/* The report for a person at a terminal: what is wrong first, and one closing line. */
#include "report/escape.h"
#include "report/finding.h"
#include "report/wording.h"

#include <string.h>

/* Parameters of the escape sequence that selects a style. */
#define PLAIN ""
#define BOLD "1"
#define DIM "2"
#define CYAN "36"

static const char *const outcome_styles[] = {[CHECK_PASSED] = "1;32",
                                             [CHECK_SKIPPED] = "1;34",
                                             [CHECK_WARNED] = "1;33",
                                             [CHECK_FAILED] = "1;31",
                                             [CHECK_ERROR] = "1;35"};

enum { LABEL_WIDTH = 8, WIDEST_ALIGNED_VALUE = 40 };

/* All text goes out through here, so none of it can steer the terminal. */
static void put(Report *report, const char *style, const char *text) {
    const char *visible = escape_visible(report->arena, text);
    if (report->color && *style && *visible)
        buffer_format(&report->text, "\x1b[%sm%s\x1b[0m", style, visible);
    else
        buffer_add(&report->text, visible);
}

static size_t width_of(Report *report, const char *text) {
    return display_width(escape_visible(report->arena, text));
}

static void repeat(Buffer *buffer, char character, size_t count) {
    while (count--)
        buffer_add_char(buffer, character);
}

/* Fills a column of `width`, and leaves two spaces after it. */
static void put_cell(Report *report, const char *style, const char *text, size_t width) {
    size_t taken = width_of(report, text);
    put(report, style, text);
    repeat(&report->text, ' ', (taken < width ? width - taken : 0) + 2);
}

static void end_line(Report *report) {
    Buffer *text = &report->text;
    while (text->length && text->bytes[text->length - 1] == ' ')
        text->length--;
    buffer_add_char(text, '\n');
}

/* One blank line between blocks, and none before the first. */
static void start_block(Report *report) {
    if (report->text.length)
        end_line(report);
}

static void put_label(Report *report, const char *label) {
    repeat(&report->text, ' ', LABEL_WIDTH - strlen(label));
    put_cell(report, DIM, label, 0);
}

static void put_detail(Report *report, const char *label, const char *text) {
    if (!text)
        return;
    put_label(report, label);
    put(report, PLAIN, text);
    end_line(report);
}

static void put_verdict(Report *report, CheckOutcome outcome) {
    put_cell(report, outcome_styles[outcome], verdict_word(outcome), LABEL_WIDTH);
}

static size_t larger(size_t left, size_t right) {
    return left > right ? left : right;
}

static void put_rows(Report *report, const Finding *finding) {
    size_t position_width = 0, value_width = 0;
    LIST_EACH (row, finding->rows) {
        position_width = larger(position_width, width_of(report, row->position));
        if (width_of(report, row->value) <= WIDEST_ALIGNED_VALUE)
            value_width = larger(value_width, width_of(report, row->value));
    }
    LIST_EACH (row, finding->rows) {
        put_label(report, row == finding->rows.items ? "data" : "");
        if (position_width)
            put_cell(report, CYAN, row->position, position_width);
        if (value_width || *row->value)
            put_cell(report, BOLD, row->value, value_width);
        put(report, DIM, row->sample->note ? row->sample->note : "");
        end_line(report);
    }
    put_detail(report, "", finding->more_rows);
}

static void put_headline(Report *report, const Finding *finding) {
    put_verdict(report, finding->outcome);
    put(report, BOLD, finding->subject);
    put(report, PLAIN, text_format(report->arena, ": %s", finding->message));
}

static void put_finding(Report *report, const Finding *finding) {
    start_block(report);
    put_headline(report, finding);
    end_line(report);
    put_detail(report, "name", finding->name);
    put_detail(report, "columns", finding->columns);
    if (finding->place_label) {
        put_label(report, "rule");
        put_cell(report, CYAN, finding->place_label, 0);
        put(report, PLAIN, finding->excerpt ? finding->excerpt : "");
        end_line(report);
    }
    put_detail(report, "where", finding->filter);
    put_rows(report, finding);
    put_detail(report, "help", finding->help);
    if (report->result->contracts.count > 1)
        put_detail(report, "owner", finding->owner);
}

/* Passes and skips take a line each. */
static void put_brief_finding(Report *report, const Finding *finding) {
    put_headline(report, finding);
    const char *where = finding->columns ? finding->columns : finding->place_label;
    if (where)
        put(report, DIM, text_format(report->arena, "  (%s)", where));
    end_line(report);
    put_detail(report, "where", finding->filter);
    put_detail(report, "help", finding->help);
}

static void put_checks(Report *report) {
    FindingList findings = findings_in_order(report, report->verbose);
    LIST_EACH (finding, findings) {
        if (finding->outcome >= CHECK_WARNED) {
            put_finding(report, finding);
            continue;
        }
        if (finding == findings.items || finding[-1].outcome != finding->outcome)
            start_block(report);
        put_brief_finding(report, finding);
    }
}

/* The columns on the screen of the text's first `characters` characters. */
static size_t width_of_start(Report *report, const char *text, size_t characters) {
    size_t length = 0;
    while (text[length] && (((unsigned char)text[length] & 0xC0) == 0x80 || characters--))
        length++;
    return width_of(report, text_slice(report->arena, text, length));
}

static void put_excerpt(Report *report, const Place *place, const char *number, const char *style) {
    put(report, DIM, text_format(report->arena, "%s | ", number));
    put(report, PLAIN, place->excerpt);
    end_line(report);
    size_t before = place->excerpt_column ? place->excerpt_column - 1 : 0;
    size_t start = width_of_start(report, place->excerpt, before);
    Buffer carets = {.arena = report->arena};
    repeat(&carets, '^', larger(1, width_of_start(report, place->excerpt, before + place->width) - start));
    put(report, DIM, text_format(report->arena, "%*s | ", (int)strlen(number), ""));
    repeat(&report->text, ' ', start);
    put(report, style, buffer_text(&carets));
    end_line(report);
}

static void put_diagnostic(Report *report, const Finding *finding) {
    Arena *arena = report->arena;
    const char *style = outcome_styles[finding->warns ? CHECK_WARNED : CHECK_FAILED];
    const char *severity = severity_name(finding->warns ? SEVERITY_WARNING : SEVERITY_ERROR);
    const char *number = text_format(arena, "%u", finding->place.line);
    int gutter = (int)strlen(number);
    start_block(report);
    put(report, style, text_format(arena, "%s[%s]", severity, finding->kind));
    put(report, BOLD, text_format(arena, ": %s", finding->message));
    end_line(report);
    if (finding->place_label) {
        put(report, DIM, text_format(arena, "%*s--> ", gutter, ""));
        put(report, CYAN, finding->place_label);
        end_line(report);
    }
    if (finding->place.excerpt)
        put_excerpt(report, &finding->place, number, style);
    if (finding->help) {
        put(report, DIM, text_format(arena, "%*s = ", gutter, ""));
        put(report, PLAIN, text_format(arena, "help: %s", finding->help));
        end_line(report);
    }
}

static void put_queries(Report *report, const ContractResult *contract) {
    LIST_EACH (query, contract->queries) {
        start_block(report);
        buffer_format(&report->text, "%s;\n", escape_visible_lines(report->arena, *query));
    }
}

static void put_contract(Report *report, const ContractResult *contract) {
    Arena *arena = report->arena;
    start_block(report);
    put_detail(report, "contract", contract_label(arena, contract));
    LIST_EACH (dataset, contract->datasets) {
        put_detail(report, "dataset", text_format(arena, "%s: %s", dataset->name, dataset_summary(arena, dataset)));
        LIST_EACH (note, dataset->notes)
            put_detail(report, "note", *note);
    }
    put_detail(report, "owner", owner_label(arena, contract));
}

static void put_gate(Report *report, const GateResult *gate) {
    CheckOutcome look = gate->blocked_by ? CHECK_FAILED : gate->rejected_rows ? CHECK_WARNED : CHECK_PASSED;
    put_cell(report, outcome_styles[look],
             gate->blocked_by      ? "BLOCKED"
             : gate->rejected_rows ? "SPLIT"
                                   : "ACCEPTED",
             LABEL_WIDTH);
    put(report, PLAIN, gate_summary(report->arena, gate));
    end_line(report);
    LIST_EACH (note, gate->notes)
        put_detail(report, "note", *note);
}

void report_write_terminal(Report *report) {
    const Result *result = report->result;
    /* The SQL is long, so it comes before what must still be on the screen at the end. */
    LIST_EACH (contract, result->contracts)
        put_queries(report, *contract);
    put_checks(report);
    FindingList diagnostics = findings_of_diagnostics(report);
    LIST_EACH (finding, diagnostics)
        put_diagnostic(report, finding);
    if (result->job != JOB_LINT)
        LIST_EACH (contract, result->contracts)
            put_contract(report, *contract);
    if (result->contracts.count)
        put_detail(report, "note", lint_pointer(report->arena, result));
    start_block(report);
    put_verdict(report, run_verdict(result));
    put(report, PLAIN, checks_summary(report->arena, result));
    end_line(report);
    if (result->gate)
        put_gate(report, result->gate);
}
