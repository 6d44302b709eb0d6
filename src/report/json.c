/* The JSON report. Programs depend on its keys: one may be added, but none changed or removed. */
#include "report/json_writer.h"
#include "report/report.h"
#include "report/wording.h"

static void put_sample(JsonWriter *json, const Sample *sample) {
    json_open_object(json, NULL);
    json_put_count(json, "row", sample->row, sample->row);
    json_put_count(json, "line", sample->line, sample->line);
    json_put_text(json, "value", sample->value);
    json_put_text(json, "file", sample->file);
    json_put_text(json, "note", sample->note);
    json_close_object(json);
}

static void put_file_and_line(JsonWriter *json, const Place *place) {
    json_put_text(json, "file", place->file);
    json_put_count(json, "line", place->line, place->line);
}

static void put_check(JsonWriter *json, const Check *check, const ContractResult *contract) {
    json_open_object(json, NULL);
    json_put_text(json, "id", check->id);
    json_put_text(json, "type", check->type);
    json_put_text(json, "dataset", check->dataset);
    json_put_text(json, "column", check->column);
    json_put_text(json, "outcome", check_outcome_name(check->outcome));
    json_put_literal(json, "value", check->value);
    json_put_text(json, "unit", check->unit);
    json_put_text(json, "message", check->message);
    json_put_text(json, "help", check->help);
    json_put_text(json, "name", check->name);
    json_put_text(json, "filter", check->filter);
    json_put_count(json, "failed_rows", check->failed_rows, check->counts_rows);
    json_put_count(json, "tested_rows", check->tested_rows, check->counts_rows);
    json_put_text(json, "contract", contract->file);
    json_open_object(json, "source");
    put_file_and_line(json, &check->source);
    json_close_object(json);
    json_open_array(json, "samples");
    LIST_EACH (sample, check->samples)
        put_sample(json, sample);
    json_close_array(json);
    json_close_object(json);
}

static void put_dataset(JsonWriter *json, const DatasetResult *dataset) {
    json_open_object(json, NULL);
    json_put_text(json, "name", dataset->name);
    json_put_text(json, "location", dataset->location);
    json_put_count(json, "files", dataset->file_count, true);
    json_put_count(json, "rows", dataset->rows, dataset->read);
    json_put_count(json, "blank_lines", dataset->blank_lines, dataset->read);
    json_put_texts(json, "notes", dataset->notes);
    json_close_object(json);
}

static void put_contract(JsonWriter *json, const ContractResult *contract) {
    json_open_object(json, NULL);
    json_put_text(json, "file", contract->file);
    json_put_text(json, "id", contract->id);
    json_put_text(json, "name", contract->name);
    json_put_text(json, "version", contract->version);
    json_put_text(json, "owner", contract->owner);
    json_put_text(json, "technical_owner", contract->technical_owner);
    json_open_array(json, "datasets");
    LIST_EACH (dataset, contract->datasets)
        put_dataset(json, dataset);
    json_close_array(json);
    json_put_texts(json, "queries", contract->queries);
    json_close_object(json);
}

static void put_run(JsonWriter *json, const Result *result) {
    json_open_array(json, "checks");
    LIST_EACH (contract, result->contracts)
        LIST_EACH (check, (*contract)->checks)
            put_check(json, check, *contract);
    json_close_array(json);
    json_open_array(json, "contracts");
    LIST_EACH (contract, result->contracts)
        put_contract(json, *contract);
    json_close_array(json);
}

static void put_diagnostic(JsonWriter *json, const Diagnostic *diagnostic) {
    json_open_object(json, NULL);
    json_put_text(json, "severity", severity_name(diagnostic->severity));
    json_put_text(json, "code", diagnostic->code);
    json_put_text(json, "message", diagnostic->message);
    json_put_text(json, "help", diagnostic->help);
    put_file_and_line(json, &diagnostic->place);
    json_put_count(json, "column", diagnostic->place.column, diagnostic->place.column);
    json_close_object(json);
}

static void put_gate(JsonWriter *json, const GateResult *gate) {
    if (!gate) {
        json_put_literal(json, "gate", NULL);
        return;
    }
    json_open_object(json, "gate");
    json_put_literal(json, "blocked", gate->blocked_by ? "true" : "false");
    json_put_text(json, "reason", gate->blocked_by);
    json_put_count(json, "accepted", gate->accepted_rows, true);
    json_put_count(json, "rejected", gate->rejected_rows, true);
    json_put_text(json, "accepted_file", gate->accepted_file);
    json_put_text(json, "rejected_file", gate->rejected_file);
    json_put_texts(json, "notes", gate->notes);
    json_close_object(json);
}

void report_write_json(Report *report) {
    const Result *result = report->result;
    JsonWriter json = {.out = &report->text};
    json_open_object(&json, NULL);
    json_put_literal(&json, "version", "1");
    json_put_text(&json, "outcome", outcome_name(result_outcome(result)));
    if (result->job != JOB_LINT)
        put_run(&json, result);
    if (result->job == JOB_GATE)
        put_gate(&json, result->gate);
    json_open_array(&json, "diagnostics");
    LIST_EACH (diagnostic, result->diagnostics.list)
        put_diagnostic(&json, *diagnostic);
    json_close_array(&json);
    json_close_object(&json);
}
