#include "monitor/odcs_draft.h"

#include "monitor/yaml_text.h"

#include <inttypes.h>
#include <string.h>

enum { WIDEST_INLINE_LIST = 60 };

typedef struct Writer {
    Arena *arena;
    Buffer text;
    int indent;
} Writer;

/* `evidence` may be NULL. */
static PRINTF_LIKE(3, 4) void put(Writer *writer, const char *evidence, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = text_vformat(writer->arena, format, arguments);
    va_end(arguments);
    buffer_format(&writer->text, "%*s%s%s%s\n", writer->indent, "", line, evidence ? "  # " : "",
                  evidence ? yaml_comment(writer->arena, evidence) : "");
}

static void put_comments(Writer *writer, StringList comments) {
    LIST_EACH (comment, comments)
        put(writer, NULL, "# %s", yaml_comment(writer->arena, *comment));
}

/* A contract has no escape for ${NAME}, so a variable that nobody sets supplies the dollar sign. */
static const char *without_variables(const Writer *writer, const char *text) {
    return yaml_scalar(writer->arena, text_replace(writer->arena, text, "${", "${DOLLAR_SIGN:-$}{"));
}

/* Outside a server, ODCS 3.1 leaves alone a variable that has no default. */
static const char *literal(const Writer *writer, const char *text) {
    return strstr(text, ":-") ? without_variables(writer, text) : yaml_scalar(writer->arena, text);
}

static void put_type(Writer *writer, const Proposal *proposal) {
    static const char *const logical_types[TYPE_MAP + 1] = {
        [TYPE_STRING] = "string",   [TYPE_INTEGER] = "integer",     [TYPE_NUMBER] = "number", [TYPE_FLOAT] = "number",
        [TYPE_BOOLEAN] = "boolean", [TYPE_TIMESTAMP] = "timestamp", [TYPE_DATE] = "date",     [TYPE_TIME] = "time",
        [TYPE_OBJECT] = "object",   [TYPE_ARRAY] = "array",         [TYPE_MAP] = "object"};
    if (logical_types[proposal->kind])
        put(writer, proposal->type_evidence, "logicalType: %s", logical_types[proposal->kind]);
    if (proposal->kind == TYPE_FLOAT)
        put(writer, "some values are NaN or infinite", "physicalType: double");
    if (proposal->kind == TYPE_BINARY)
        put(writer, proposal->type_evidence, "physicalType: binary");
}

static void put_options(Writer *writer, const Proposal *proposal) {
    if (proposal->format || proposal->minimum)
        put(writer, NULL, "logicalTypeOptions:");
    if (proposal->format)
        put(writer, proposal->format_evidence, "  format: %s", literal(writer, proposal->format));
    if (proposal->minimum)
        put(writer, proposal->bounds_evidence, "  minimum: %s", proposal->minimum);
    if (proposal->maximum)
        put(writer, NULL, "  maximum: %s", proposal->maximum);
}

static void put_values(Writer *writer, const Proposal *proposal) {
    StringList values = {0};
    bool doubted = false;
    LIST_EACH (allowed, proposal->values) {
        LIST_PUSH(writer->arena, &values, literal(writer, allowed->value));
        doubted |= allowed->doubt != NULL;
    }
    const char *joined = text_join(writer->arena, values, ", ");
    bool inline_list = !doubted && strlen(joined) <= WIDEST_INLINE_LIST;
    put(writer, proposal->values_evidence, "  - metric: invalidValues");
    put(writer, NULL, "    arguments:");
    put(writer, NULL, "      validValues:%s", inline_list ? text_format(writer->arena, " [%s]", joined) : "");
    for (size_t index = 0; !inline_list && index < values.count; index++)
        put(writer, proposal->values.items[index].doubt, "        - %s", values.items[index]);
    put(writer, NULL, "    mustBe: 0");
}

static void put_quality(Writer *writer, const Proposal *proposal) {
    static const char *const metrics[] = {
        [FAULT_NULL] = "nullValues", [FAULT_REPEAT] = "duplicateValues", [FAULT_MISMATCH] = "invalidValues"};
    if (proposal->values.count || proposal->tolerances.count)
        put(writer, NULL, "quality:");
    if (proposal->values.count)
        put_values(writer, proposal);
    LIST_EACH (tolerance, proposal->tolerances) {
        put(writer, tolerance->evidence, "  - metric: %s", metrics[tolerance->fault]);
        if (tolerance->pattern)
            put(writer, NULL, "    arguments: {pattern: %s}", literal(writer, tolerance->pattern));
        put(writer, NULL, "    mustBeLessOrEqualTo: %s", tolerance->percent);
        put(writer, NULL, "    unit: percent");
    }
}

static void put_properties(Writer *writer, ProposalList properties);

static void put_property(Writer *writer, const Proposal *proposal) {
    writer->indent += 2;
    put_comments(writer, proposal->remarks);
    put_type(writer, proposal);
    if (proposal->key_evidence)
        put(writer, proposal->key_evidence, "primaryKey: true");
    if (proposal->required_evidence)
        put(writer, proposal->required_evidence, "required: true");
    if (proposal->personal_evidence)
        put(writer, proposal->personal_evidence, "classification: pii");
    if (proposal->absence_evidence)
        put(writer, proposal->absence_evidence, "customProperties: [{property: mayBeAbsent, value: true}]");
    put_options(writer, proposal);
    put_quality(writer, proposal);
    put_properties(writer, proposal->fields);
    if (proposal->items && proposal->items->kind != TYPE_UNDECLARED) {
        put(writer, NULL, "items:");
        put_property(writer, proposal->items);
    } else if (proposal->items) {
        LIST_EACH (remark, proposal->items->remarks)
            put(writer, NULL, "# Items: %s", yaml_comment(writer->arena, *remark));
    }
    writer->indent -= 2;
}

static void put_properties(Writer *writer, ProposalList properties) {
    if (properties.count)
        put(writer, NULL, "properties:");
    writer->indent += 2;
    LIST_EACH (property, properties) {
        put(writer, NULL, "- name: %s", literal(writer, (*property)->profile->name));
        put_property(writer, *property);
    }
    writer->indent -= 2;
}

static void put_server(Writer *writer, const DraftHeading *heading) {
    put(writer, NULL, "servers:");
    put(writer, NULL, "  - server: local");
    put(writer, NULL, "    type: %s", heading->schema ? "duckdb" : "local");
    put(writer, *heading->path == '/' ? NULL : "relative to this file", "    %s: %s",
        heading->schema ? "database" : "path", without_variables(writer, heading->path));
    if (heading->schema)
        put(writer, NULL, "    schema: %s", without_variables(writer, heading->schema));
    else
        put(writer, NULL, "    format: %s", heading->format);
}

static void put_fundamentals(Writer *writer, const DraftHeading *heading) {
    put(writer, NULL, "apiVersion: v3.1.0");
    put(writer, NULL, "kind: DataContract");
    put(writer, NULL, "id: %s", yaml_scalar(writer->arena, heading->id));
    put(writer, NULL, "version: 0.1.0");
    put(writer, NULL, "status: draft");
    put(writer, NULL, "team:");
    put(writer, "a placeholder: name the team that answers for this data", "  name: TODO-owner");
    if (heading->warn_only) {
        put(writer, NULL, "customProperties:");
        put(writer, "failures only warn; remove this to enforce the contract",
            "  - {property: onFailure, value: warn}");
    }
    if (heading->path)
        put_server(writer, heading);
}

static void put_freshness(Writer *writer, const char *dataset, const Freshness *freshness) {
    const char *mark = freshness->holds ? "" : "# ";
    if (!freshness->holds)
        put(writer, NULL, "# For a live feed, set a limit and take these lines out of the comment.");
    put(writer, NULL, "%sslaProperties:", mark);
    put(writer, freshness->evidence, "%s  - property: freshness", mark);
    put(writer, NULL, "%s    element: %s", mark,
        literal(writer, text_format(writer->arena, "%s.%s", dataset, freshness->column)));
    put(writer, NULL, "%s    value: %" PRId64, mark, freshness->days);
    put(writer, NULL, "%s    unit: d", mark);
}

const char *odcs_draft_write(Arena *arena, const DraftHeading *heading, const DatasetProposal *proposal) {
    Writer writer = {.arena = arena, .text = {.arena = arena}};
    uint64_t rows = proposal->profile->rows;
    put_comments(&writer, heading->notes);
    put_fundamentals(&writer, heading);
    put(&writer, NULL, "schema:");
    put(&writer, NULL, "  - name: %s", literal(&writer, heading->dataset));
    writer.indent = 4;
    put(&writer, NULL, "quality:");
    put(&writer, text_counted(arena, rows, "row"), "  - {metric: rowCount, %s: 0}",
        rows ? "mustBeGreaterThan" : "mustBeGreaterOrEqualTo");
    put_properties(&writer, proposal->columns);
    writer.indent = 0;
    if (proposal->freshness.column)
        put_freshness(&writer, heading->dataset, &proposal->freshness);
    return buffer_text(&writer.text);
}
