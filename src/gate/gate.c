#include "gate/gate.h"

#include "base/decimal.h"
#include "check/names.h"
#include "check/record.h"
#include "engine/export.h"
#include "gate/batch.h"
#include "gate/convert.h"
#include "gate/copy.h"
#include "gate/decide.h"
#include "gate/mended_table.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct Gate {
    Arena *arena;
    Result *result;
    const GateOptions *options;
    OnFailure action;
    Output *accepted, *rejected;
    Batching batch;
    SplitNeeds needs;
    Session session;
    Subject *subject;
    Examination examination;
    Verdicts verdicts;
    RowMarks marks;
    uint64_t rows;
    GateResult *outcome;
} Gate;

static bool name_outputs(Gate *gate, Error *error) {
    if (!output_name(&gate->accepted, gate->arena, "--accept", gate->options->accept, error) ||
        !output_name(&gate->rejected, gate->arena, "--reject", gate->options->reject, error))
        return false;
    if (text_equal(gate->accepted->path, gate->rejected->path))
        return FAIL(error, TROTH_BAD_USAGE, "--accept and --reject name the same file");
    return true;
}

static bool open_data(Gate *gate, const Contract *contract, const RunOptions *options, Error *error) {
    Arena *arena = gate->arena;
    if (!batch_find(&gate->batch, arena, contract, options, error))
        return false;
    LIST_PUSH(arena, &gate->needs.writable, gate->accepted->partial_path);
    LIST_PUSH(arena, &gate->needs.writable, gate->rejected->partial_path);
    gate->needs.converted = gate->batch.format == DATA_JSON && (gate->accepted->format != OUTPUT_JSON_LINES ||
                                                                gate->rejected->format != OUTPUT_JSON_LINES);
    OrderList order = order_by_parse(arena, gate->options->order_by);
    LIST_EACH (term, order)
        LIST_PUSH(arena, &gate->needs.ordered_by, term->column);
    if (!session_open(&gate->session, arena, contract, &gate->batch.locator, &gate->needs, error) ||
        !data_names_were_used(&gate->batch.locator, error))
        return false;
    gate->subject = gate->session.subjects.items[0];
    const Table *table = gate->subject->table;
    bool is_mended_table = table && !table->source && table_holds_rejected_rows(table);
    gate->batch.was_rejected |= is_mended_table;
    if (is_mended_table && !mended_table_restore(gate->subject, gate->session.engine, error))
        return false;
    return batch_spares_inputs(&gate->batch, &gate->session, gate->accepted, error) &&
           batch_spares_inputs(&gate->batch, &gate->session, gate->rejected, error) &&
           output_open(gate->accepted, arena, error) && output_open(gate->rejected, arena, error);
}

static bool keeps_bytes(const Gate *gate, const Output *output) {
    const Source *source = gate->subject->table->source;
    return source && can_copy_bytes(source, gate->subject->request.files, output->format);
}

static const char *failure_of_whole(const Gate *gate) {
    const Plan *plan = gate->examination.plan;
    for (size_t index = 0; index < plan->checks.count; index++) {
        const Check *check = &gate->examination.checks[index];
        if (check->outcome == CHECK_FAILED && !failure_belongs_to_rows(plan->checks.items[index], check))
            return check->id;
    }
    return NULL;
}

static bool too_many_rejected(const Gate *gate, uint64_t rejected) {
    const char *limit = gate->options->max_rejected;
    if (!limit || !rejected)
        return false;
    const char *count = text_format(gate->arena, "%" PRIu64, rejected);
    if (gate->options->max_is_percent)
        count = decimal_quotient(gate->arena, text_format(gate->arena, "%se2", count), gate->rows);
    return decimal_compare_text(count, limit) > 0;
}

/* In the result's arena. NULL if the batch goes through. */
static const char *reason_to_block(const Gate *gate) {
    Arena *arena = gate->result->arena;
    uint64_t rejected = row_set_count(gate->verdicts.rejected);
    troth_outcome outcome = result_outcome(gate->result);
    const char *whole = gate->action == ON_FAILURE_WARN ? NULL : failure_of_whole(gate);
    if (whole)
        return text_format(arena, "%s failed, which no row can be blamed for", whole);
    if (gate->action == ON_FAILURE_BLOCK && outcome == TROTH_FAILED)
        return "a check failed, and on failure this gate blocks";
    if (too_many_rejected(gate, rejected))
        return text_format(arena, "%s of %s %s bad, and --max-rejected is %s%s", text_grouped(arena, rejected),
                           text_counted(arena, gate->rows, "row"), rejected == 1 ? "is" : "are",
                           gate->options->max_rejected, gate->options->max_is_percent ? "%" : "");
    return gate->result->strict && result_has_warning(gate->result) ? "a check warned, under --strict" : NULL;
}

static bool decide(Gate *gate, Error *error) {
    Verdicts *verdicts = &gate->verdicts;
    verdicts->rejected = row_set_new(gate->arena);
    gate->marks = (RowMarks){.marked = verdicts->rejected, .label = verdicts_write_reasons, .context = verdicts};
    gate->rows = measure_of(&gate->examination.measures, gate->examination.plan->rows)->tally.rows;
    Deciding deciding = {&gate->session, gate->subject, &gate->examination, gate->options, verdicts, &gate->marks};
    const char *order;
    if (!export_use_marks(gate->session.engine, &gate->marks, error))
        return false;
    /* A mistyped column is refused now, not on the day that there is a duplicate; unless the data is at fault. */
    bool can_order = preference_order(&order, &deciding, error);
    if (!can_order && !failure_of_whole(gate))
        return false;
    /* Even when failures only warn, what is not a row can be passed on only as the bytes that it is. */
    if (gate->action == ON_FAILURE_WARN && !keeps_bytes(gate, gate->accepted))
        reject_broken_rows(&deciding);
    if (gate->action != ON_FAILURE_WARN && can_order && !reject_failed_rows(&deciding, error))
        return false;
    gate->marks.longest_label = verdicts->longest;
    gate->outcome->blocked_by = reason_to_block(gate);
    return true;
}

static bool convert(uint64_t *rows, const Gate *gate, const Output *output, Error *error) {
    const Source *source = gate->subject->table->source;
    if (source && source_dropped_keys(source))
        return FAIL(error, TROTH_BAD_DATA,
                    "the records have too many different keys to be written as columns of %s; "
                    "write JSON Lines instead",
                    output->label);
    Conversion conversion = {.engine = gate->session.engine,
                             .subject = gate->subject,
                             .verdicts = &gate->verdicts,
                             .output = output,
                             .was_rejected = gate->batch.was_rejected,
                             .of_rejected = output == gate->rejected};
    gate->session.engine->activity = text_format(gate->arena, "writing %s", output->label);
    if (!convert_rows(&conversion, error))
        return false;
    *rows = conversion.rows;
    LIST_EACH (note, conversion.notes)
        LIST_PUSH(gate->result->arena, &gate->outcome->notes, text_copy(gate->result->arena, *note));
    return true;
}

/* Either output is NULL if it is not to be written. */
static bool write_rows(const Gate *gate, const Output *accepted, const Output *rejected, Error *error) {
    Copy copy = {.source = (Source *)gate->subject->table->source,
                 .verdicts = &gate->verdicts,
                 .accepted = accepted && keeps_bytes(gate, accepted) ? accepted : NULL,
                 .rejected = rejected && keeps_bytes(gate, rejected) ? rejected : NULL,
                 .progress = &gate->batch.options.progress};
    if (((copy.accepted || copy.rejected) && !copy_rows(&copy, gate->arena, error)) ||
        (rejected && !copy.rejected && !convert(&copy.rejected_rows, gate, rejected, error)) ||
        (accepted && !copy.accepted && !convert(&copy.accepted_rows, gate, accepted, error)) ||
        !batch_is_unchanged(&gate->batch, error))
        return false;
    gate->outcome->accepted_rows = copy.accepted_rows;
    gate->outcome->rejected_rows = copy.rejected_rows;
    if (copy.rejected_rows != row_set_count(gate->verdicts.rejected) ||
        (accepted && copy.accepted_rows + copy.rejected_rows != gate->rows))
        return FAIL(error, TROTH_BAD_DATA, "the data gave other rows when read again, so nothing was written");
    return (!rejected || output_flush(rejected, error)) && (!accepted || output_flush(accepted, error));
}

/* The accepted file comes last, so that whoever waits for it finds the rejected one there too. */
static bool deliver(Gate *gate, Error *error) {
    GateResult *outcome = gate->outcome;
    Arena *arena = gate->result->arena;
    Output *accepted = outcome->blocked_by ? NULL : gate->accepted;
    Output *rejected = accepted || row_set_count(gate->verdicts.rejected) ? gate->rejected : NULL;
    if (!write_rows(gate, accepted, rejected, error) ||
        !progress_report(&gate->batch.options.progress, "writing", 1, error))
        return false;
    outcome->accepted_file = accepted ? text_copy(arena, accepted->label) : NULL;
    outcome->rejected_file = rejected ? text_copy(arena, rejected->label) : NULL;
    const Output *const unwritten[] = {accepted ? NULL : gate->accepted, rejected ? NULL : gate->rejected};
    for (size_t index = 0; index < COUNT_OF(unwritten); index++)
        if (unwritten[index] && access(unwritten[index]->path, F_OK) == 0)
            LIST_PUSH(arena, &outcome->notes,
                      text_format(arena, "%s is from before this run, and was left as it is", unwritten[index]->label));
    return (!rejected || output_publish(rejected, gate->arena, error)) &&
           (!accepted || output_publish(accepted, gate->arena, error));
}

static bool run_gate(Gate *gate, const Contract *contract, const RunOptions *options, Error *error) {
    if (options->where || options->plain_sql)
        return FAIL(error, TROTH_BAD_USAGE, "a gate takes neither the option where nor plain-sql");
    if (!name_outputs(gate, error) || !open_data(gate, contract, options, error) ||
        !examine(&gate->examination, &gate->session, gate->subject, error))
        return false;
    if (gate->batch.was_rejected)
        batch_excuse_whole_rules(gate->subject, &gate->examination);
    Recorder recorder = record_contract(gate->result, contract, options);
    record_dataset(&recorder, &gate->session, gate->subject, &gate->examination);
    record_rest(&recorder, &gate->session);
    if (result_outcome(gate->result) != TROTH_ERROR) {
        gate->outcome = NEW(gate->result->arena, GateResult);
        if (!decide(gate, error) || !deliver(gate, error))
            return false;
        gate->result->gate = gate->outcome;
    }
    record_queries(&recorder, &gate->session);
    return true;
}

bool gate_batch(Result *result, const Contract *contract, const RunOptions *options, const GateOptions *gate_options,
                Error *error) {
    Arena *arena = arena_child(result->arena);
    Gate *gate = NEW(arena, Gate);
    *gate = (Gate){
        .arena = arena, .result = result, .options = gate_options, .action = options_on_failure(options, contract)};
    bool ran = run_gate(gate, contract, options, error);
    arena_free(arena);
    return ran;
}
