#include "check/measure.h"

typedef LIST(const Metric *) MetricList;

typedef struct Measuring {
    Measures *measures;
    Engine *engine;
    const Table *table;
    MeasureOptions options;
    bool data_is_sound;
} Measuring;

const Measure *measure_of(const Measures *measures, const Metric *metric) {
    return metric ? name_index_find(&measures->by_name, metric->name) : NULL;
}

static void record(const Measuring *measuring, const Metric *metric, Measure measure) {
    Arena *arena = measuring->engine->sql.arena;
    Measure *kept = NEW(arena, Measure);
    *kept = measure;
    name_index_add(arena, &measuring->measures->by_name, metric->name, kept);
}

static bool scan_together(const Measuring *measuring, const Metric *const *metrics, size_t count, Error *error) {
    Arena *arena = measuring->engine->sql.arena;
    const char *relation = metrics[0]->relation;
    Scan scan = {.relation = relation ? relation : measuring->table->relation, .position = measuring->table->position};
    Tally *tallies = NEW_ARRAY(arena, Tally, count);
    for (size_t index = 0; index < count; index++) {
        const Metric *metric = metrics[index];
        /* One row is kept even when none is shown, since advice on a cell that does not fit comes from it. */
        size_t wanted = measuring->options.samples || metric->keys.count ? measuring->options.samples : 1;
        tallies[index] = (Tally){.condition = metric->condition,
                                 .keys = metric->keys,
                                 .wanted = metric->names_rows ? wanted : 0,
                                 .keeps_all = metric->names_rows && measuring->options.keeps_all};
        if (metric->kind == METRIC_ROWS)
            LIST_PUSH(arena, &scan.tallies, &tallies[index]);
        else
            LIST_PUSH(arena, &scan.aggregates, metric->sql);
    }
    if (!scan_run(measuring->engine, &scan, error))
        return false;
    for (size_t index = 0, aggregate = 0; index < count; index++) {
        const char *value = metrics[index]->kind == METRIC_ROWS ? NULL : scan.values.items[aggregate++];
        record(measuring, metrics[index], (Measure){.tally = tallies[index], .value = value});
    }
    return true;
}

/* When a scan fails, reading every cell with no rule at all tells a damaged file from a faulty rule. */
static bool confirm_data_is_sound(Measuring *measuring, Error *error) {
    const Table *table = measuring->table;
    Arena *arena = measuring->engine->sql.arena;
    if (measuring->data_is_sound || table->source)
        return true;
    Scan scan = {.relation = table->relation, .position = table->position};
    LIST_PUSH(arena, &scan.aggregates, "count(*)");
    LIST_EACH (column, table->columns)
        if (column->requested_as)
            LIST_PUSH(arena, &scan.aggregates, text_format(arena, "max(length(%s))", column->cell.text));
    measuring->data_is_sound = scan_run(measuring->engine, &scan, error);
    if (!measuring->data_is_sound && error->status == TROTH_BAD_QUERY)
        error_set(error, TROTH_BAD_DATA, "the data is damaged: %s", error->message);
    return measuring->data_is_sound;
}

static bool scan_or_split(Measuring *measuring, const Metric *const *metrics, size_t count, Error *error) {
    if (scan_together(measuring, metrics, count, error))
        return true;
    if (error->status != TROTH_BAD_QUERY)
        return false;
    const char *reason = text_copy(measuring->engine->sql.arena, error->message);
    if (!confirm_data_is_sound(measuring, error))
        return false;
    if (count == 1) {
        record(measuring, metrics[0], (Measure){.error = reason});
        return true;
    }
    return scan_or_split(measuring, metrics, count / 2, error) &&
           scan_or_split(measuring, metrics + count / 2, count - count / 2, error);
}

static bool run_query(const Measuring *measuring, const Metric *metric, Error *error) {
    Engine *engine = measuring->engine;
    Rows rows;
    if (engine->ops->query(&rows, engine, metric->sql, error))
        record(measuring, metric, (Measure){.value = rows.count ? rows_value(&rows, 0, 0) : NULL});
    else if (error->status == TROTH_BAD_QUERY)
        record(measuring, metric, (Measure){.error = text_copy(engine->sql.arena, error->message)});
    else
        return false;
    return true;
}

bool measure_plan(Measures *measures, Engine *engine, const Plan *plan, MeasureOptions options, Error *error) {
    Arena *arena = engine->sql.arena;
    Measuring measuring = {.measures = measures, .engine = engine, .table = plan->subject->table, .options = options};
    LIST(MetricList *) scans = {0};
    MetricList queries = {0};
    NameIndex by_relation = {0};
    LIST_EACH (metric, plan->metrics) {
        if (name_index_find(&measures->by_name, (*metric)->name))
            continue;
        const char *relation = (*metric)->relation ? (*metric)->relation : "";
        MetricList *group = (*metric)->kind == METRIC_QUERY ? &queries : name_index_find(&by_relation, relation);
        if (!group) {
            group = name_index_add(arena, &by_relation, relation, NEW(arena, MetricList));
            LIST_PUSH(arena, &scans, group);
        }
        LIST_PUSH(arena, group, *metric);
    }
    LIST_EACH (group, scans)
        if (!scan_or_split(&measuring, (*group)->items, (*group)->count, error))
            return false;
    LIST_EACH (query, queries)
        if (!run_query(&measuring, *query, error))
            return false;
    return true;
}
