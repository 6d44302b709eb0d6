/* SARIF 2.1.0 for code scanning: each finding is a result at the contract's line, with its rows as related places. */
#include "report/escape.h"
#include "report/finding.h"
#include "report/json_writer.h"

static void put_message(JsonWriter *json, const char *text) {
    json_open_object(json, "message");
    /* Even plain text may embed a link as [text](target), which users' text must not do. */
    json_put_text(json, "text", text_replace(json->out->arena, text, "](", "] ("));
    json_close_object(json);
}

static void put_physical_location(JsonWriter *json, const char *file, uint64_t line, uint32_t column, uint32_t width) {
    json_open_object(json, "physicalLocation");
    json_open_object(json, "artifactLocation");
    json_put_text(json, "uri", escape_path_uri(json->out->arena, file));
    json_close_object(json);
    if (line) {
        json_open_object(json, "region");
        json_put_count(json, "startLine", line, true);
        if (column)
            json_put_count(json, "startColumn", column, true);
        if (column && width)
            json_put_count(json, "endColumn", (uint64_t)column + width, true);
        json_close_object(json);
    }
    json_close_object(json);
}

static void put_locations(JsonWriter *json, const Finding *finding) {
    const Place *place = &finding->place;
    json_open_array(json, "locations");
    if (place->file) {
        json_open_object(json, NULL);
        put_physical_location(json, place->file, place->line, place->column, place->width);
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "relatedLocations");
    LIST_EACH (row, finding->rows) {
        if (!row->sample->file || !row->sample->line)
            continue;
        json_open_object(json, NULL);
        /* The standard wants these distinct, and two bad items of an array may share a line and a value. */
        json_put_count(json, "id", (uint64_t)(row - finding->rows.items) + 1, true);
        put_physical_location(json, row->sample->file, row->sample->line, 0, 0);
        put_message(json, *row->value ? row->value : row->position);
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_result(JsonWriter *json, const Finding *finding) {
    Arena *arena = json->out->arena;
    json_open_object(json, NULL);
    json_put_text(json, "ruleId", finding->kind);
    json_put_text(json, "level", finding->fails_run ? "error" : finding->warns ? "warning" : "note");
    const char *text =
        text_format(arena, "%s: %s%s\n%s", finding->subject, finding->outcome == CHECK_SKIPPED ? "skipped: " : "",
                    finding->message, finding_details(arena, finding));
    put_message(json, text_trim(arena, text));
    put_locations(json, finding);
    json_open_object(json, "partialFingerprints");
    json_put_text(json, "troth/v1", finding->id);
    json_close_object(json);
    json_close_object(json);
}

static void put_tool(JsonWriter *json, FindingList findings) {
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_put_text(json, "name", "troth");
    json_put_text(json, "semanticVersion", TROTH_VERSION);
    json_open_array(json, "rules");
    StringList kinds = {0};
    LIST_EACH (finding, findings) {
        if (text_listed(kinds, finding->kind))
            continue;
        LIST_PUSH(json->out->arena, &kinds, finding->kind);
        json_open_object(json, NULL);
        json_put_text(json, "id", finding->kind);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
    json_close_object(json);
}

static void put_invocation(JsonWriter *json, const Result *result) {
    json_open_array(json, "invocations");
    json_open_object(json, NULL);
    json_put_literal(json, "executionSuccessful", result_outcome(result) == TROTH_ERROR ? "false" : "true");
    json_put_count(json, "exitCode", (uint64_t)result_exit_status(result), true);
    json_close_object(json);
    json_close_array(json);
}

void report_write_sarif(Report *report) {
    FindingList findings = findings_of_diagnostics(report);
    LIST_EACH (contract, report->result->contracts)
        LIST_EACH (check, (*contract)->checks)
            if (check->outcome != CHECK_PASSED)
                LIST_PUSH(report->arena, &findings, finding_of_check(report, *contract, check));

    JsonWriter json = {.out = &report->text};
    json_open_object(&json, NULL);
    json_put_text(&json, "$schema",
                  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json_put_text(&json, "version", "2.1.0");
    json_open_array(&json, "runs");
    json_open_object(&json, NULL);
    put_tool(&json, findings);
    put_invocation(&json, report->result);
    json_put_text(&json, "columnKind", "unicodeCodePoints");
    json_open_array(&json, "results");
    LIST_EACH (finding, findings)
        put_result(&json, finding);
    json_close_array(&json);
    json_close_object(&json);
    json_close_array(&json);
    json_close_object(&json);
}
