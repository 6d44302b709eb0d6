#include "check/samples.h"

#include <inttypes.h>
#include <stdlib.h>

/* Every value is read for every row of a batch, so batches are kept narrow. */
enum { CHECKS_IN_BATCH = 32, VALUE_WIDTH = 500 };
enum { POSITION_COLUMN, ROW_COLUMN, LINE_COLUMN, FILE_COLUMN, FIRST_VALUE_COLUMN };

typedef struct Wanting {
    Check *check;
    const PlannedCheck *planned;
    const Tally *tally;
    size_t first_column;
} Wanting;

typedef struct Batch {
    Engine *engine;
    Arena *arena;
    const Table *table;
    const SampleOptions *options;
    LIST(Wanting) wanting;
    Rows rows;
} Batch;

static int by_number(const void *left, const void *right) {
    uint64_t left_number = *(const uint64_t *)left, right_number = *(const uint64_t *)right;
    return (left_number > right_number) - (left_number < right_number);
}

static PositionList all_positions(const Batch *batch) {
    PositionList all = {0};
    LIST_EACH (wanting, batch->wanting) {
        LIST_EACH (position, wanting->tally->positions)
            LIST_PUSH(batch->arena, &all, *position);
        LIST_EACH (position, wanting->tally->first_positions)
            LIST_PUSH(batch->arena, &all, *position);
    }
    if (all.items)
        qsort(all.items, all.count, sizeof *all.items, by_number);
    size_t kept = 0;
    LIST_EACH (position, all)
        if (!kept || *position != all.items[kept - 1])
            all.items[kept++] = *position;
    all.count = kept;
    return all;
}

static const char *batch_query(Batch *batch) {
    const Table *table = batch->table;
    StringList columns = {0};
    const char *const places[] = {table->position, table->row, table->line, table->file};
    for (size_t index = 0; index < COUNT_OF(places); index++)
        LIST_PUSH(batch->arena, &columns, places[index] ? places[index] : "NULL");
    LIST_EACH (wanting, batch->wanting) {
        wanting->first_column = columns.count;
        LIST_PUSH(batch->arena, &columns, wanting->planned->note ? wanting->planned->note : "NULL");
        LIST_EACH (shown, wanting->planned->shown)
            LIST_PUSH(batch->arena, &columns, shown->sql);
    }
    return text_format(batch->arena, "SELECT %s\nFROM %s ORDER BY 1", text_join(batch->arena, columns, ", "),
                       table->relation_at(table, all_positions(batch)));
}

/* The number of rows if none is at that position. */
static size_t row_at(const Rows *rows, uint64_t position) {
    size_t low = 0, high = rows->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (rows_number(rows, middle, POSITION_COLUMN) < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low < rows->count && rows_number(rows, low, POSITION_COLUMN) == position ? low : rows->count;
}

static const char *shown_value(Arena *arena, const char *value, bool masked) {
    return !value ? NULL : masked ? MASKED_VALUE : text_shorten(arena, value, VALUE_WIDTH);
}

static const char *labelled(Arena *arena, const char *label, const char *value) {
    return text_format(arena, "%s=%s", label, value ? value : "null");
}

static const char *value_of(const Batch *batch, const Wanting *wanting, size_t row) {
    StringList parts = {0};
    size_t column = wanting->first_column;
    LIST_EACH (shown, wanting->planned->shown) {
        const char *raw = rows_value(&batch->rows, row, ++column),
                   *value = shown_value(batch->arena, raw, shown->masked);
        if (raw && shown->misread && !wanting->check->help)
            wanting->check->help = source_misfit_hint(batch->arena, batch->table->source, shown->misread, raw);
        if (!shown->label)
            return value;
        if (value || !shown->hidden_if_null)
            LIST_PUSH(batch->arena, &parts, labelled(batch->arena, shown->label, value));
    }
    return parts.count ? text_join(batch->arena, parts, ", ") : NULL;
}

static const char *first_seen_note(const Batch *batch, const Sample *sample, uint64_t first_position) {
    const Rows *rows = &batch->rows;
    size_t row = row_at(rows, first_position);
    if (row == rows->count)
        return NULL;
    const char *file = rows_value(rows, row, FILE_COLUMN);
    bool elsewhere = !text_equal(file, sample->file);
    return text_format(batch->arena, "first seen %s %" PRIu64 "%s%s", sample->line ? "on line" : "in row",
                       rows_number(rows, row, sample->line ? LINE_COLUMN : ROW_COLUMN), elsewhere ? " of " : "",
                       elsewhere ? file : "");
}

static void give_samples(const Batch *batch, const Wanting *wanting) {
    const Rows *rows = &batch->rows;
    const Tally *tally = wanting->tally;
    for (size_t index = 0; index < tally->positions.count; index++) {
        size_t row = row_at(rows, tally->positions.items[index]);
        if (row == rows->count || (index && tally->positions.items[index - 1] == tally->positions.items[index]))
            continue;
        Sample sample = {.file = rows_value(rows, row, FILE_COLUMN),
                         .row = rows_number(rows, row, ROW_COLUMN),
                         .line = rows_number(rows, row, LINE_COLUMN),
                         .value = value_of(batch, wanting, row),
                         .note = rows_value(rows, row, wanting->first_column)};
        if (tally->first_positions.count)
            sample.note = first_seen_note(batch, &sample, tally->first_positions.items[index]);
        if (index < batch->options->count)
            LIST_PUSH(batch->arena, &wanting->check->samples, sample);
    }
}

/* The verdicts stand without samples, so only what ends the run is passed on. */
static bool do_without(Check *check, const Error *error) {
    if (!check->help)
        check->help = "its rows could not be read again to be shown";
    return error->status == TROTH_BAD_QUERY || error->status == TROTH_BAD_DATA;
}

static bool run_batch(Batch *batch, Error *error) {
    if (!batch->wanting.count)
        return true;
    bool read = batch->engine->ops->query(&batch->rows, batch->engine, batch_query(batch), error), going = true;
    LIST_EACH (wanting, batch->wanting) {
        if (read)
            give_samples(batch, wanting);
        else
            going = do_without(wanting->check, error);
    }
    batch->wanting.count = 0;
    return going;
}

static bool fetch_by_query(const Batch *batch, Check *check, const Plan *plan, const char *query, Error *error) {
    Arena *arena = batch->arena;
    Rows rows;
    query = text_format(arena, "%s LIMIT %zu", query, batch->options->count);
    if (!batch->engine->ops->query(&rows, batch->engine, query, error))
        return do_without(check, error);
    for (size_t row = 0; row < rows.count; row++) {
        StringList parts = {0};
        for (size_t index = 0; index < rows.names.count; index++) {
            const Column *column = dataset_find_column(plan->subject->dataset, rows.names.items[index]);
            bool masked = batch->options->mask_queries && (!column || column_reveals_sensitive(column));
            const char *value = shown_value(arena, rows_value(&rows, row, index), masked);
            LIST_PUSH(arena, &parts, labelled(arena, rows.names.items[index], value));
        }
        LIST_PUSH(arena, &check->samples, (Sample){.value = text_join(arena, parts, ", ")});
    }
    return true;
}

static bool wants_advice(const PlannedCheck *planned) {
    LIST_EACH (shown, planned->shown)
        if (shown->misread)
            return true;
    return false;
}

bool samples_fetch(Check *checks, Engine *engine, const Plan *plan, const Measures *measures,
                   const SampleOptions *options, Error *error) {
    Batch batch = {.engine = engine, .arena = engine->sql.arena, .table = plan->subject->table, .options = options};
    size_t batch_size = batch.table->cheap_to_revisit ? 1 : CHECKS_IN_BATCH;
    for (size_t index = 0; index < plan->checks.count; index++) {
        const PlannedCheck *planned = plan->checks.items[index];
        Check *check = &checks[index];
        if ((check->outcome != CHECK_FAILED && check->outcome != CHECK_WARNED) ||
            !(options->count || wants_advice(planned)))
            continue;
        if (planned->sample_query && !fetch_by_query(&batch, check, plan, planned->sample_query, error))
            return false;
        const Measure *offenders = measure_of(measures, planned->offenders);
        if (offenders && offenders->tally.positions.count)
            LIST_PUSH(batch.arena, &batch.wanting, (Wanting){check, planned, &offenders->tally, 0});
        if (batch.wanting.count == batch_size && !run_batch(&batch, error))
            return false;
    }
    return run_batch(&batch, error);
}
