#include "check/session.h"

#include "sql/user_sql.h"

typedef struct Opening {
    Session *session;
    Locator *locator;
    NameIndex names_in_queries;
    StringList query_names; /* The same, in order. */
} Opening;

bool options_select(const RunOptions *options, const Dataset *dataset) {
    LIST_EACH (name, options->datasets)
        if (dataset_is_named(dataset, *name))
            return true;
    return !options->datasets.count;
}

OnFailure options_on_failure(const RunOptions *options, const Contract *contract) {
    return options->on_failure ? options->on_failure : contract->on_failure;
}

bool error_is_local(const Error *error) {
    return error->status == TROTH_BAD_DATA || error->status == TROTH_BAD_QUERY || error->status == TROTH_BAD_USAGE;
}

static void note_name(Arena *arena, Subject *subject, const char *name) {
    const char *lower = text_lower(arena, name);
    name_index_add(arena, &subject->request.names_in_sql, lower, (void *)lower);
}

static void note_sql(Arena *arena, Subject *subject, const char *text) {
    if (!text)
        return;
    /* The empty name marks that there is SQL, even if it names nothing. */
    note_name(arena, subject, "");
    StringList names = user_sql_names(arena, text);
    LIST_EACH (name, names)
        note_name(arena, subject, *name);
}

static void note_query(Opening *opening, const char *text) {
    Arena *arena = opening->session->arena;
    StringList names = text ? user_sql_names(arena, text) : (StringList){0};
    LIST_EACH (name, names)
        if (name_index_add(arena, &opening->names_in_queries, *name, (void *)*name) == *name)
            LIST_PUSH(arena, &opening->query_names, *name);
}

static Subject *add_subject(const Opening *opening, const Contract *contract, const Dataset *dataset, bool checked) {
    Session *session = opening->session;
    Error error;
    Location location = locate_dataset(opening->locator, contract, dataset, &error);
    if (!location.path && !checked)
        return NULL;
    Subject *subject = subject_new(session->engine, dataset);
    subject->checked = checked;
    subject->foreign = contract != session->contract;
    subject->location = location;
    subject->reason = location.path ? NULL : text_copy(session->arena, error.message);
    LIST_EACH (column, dataset->columns)
        session->has_sensitive |= column_reveals_sensitive(*column);
    LIST_PUSH(session->arena, &session->subjects, subject);
    return subject;
}

static const Dataset *find_dataset(const Contract **owner, const Opening *opening, const Reference *reference) {
    const Contract *own = opening->session->contract;
    const Dataset *dataset = reference->contract_file ? NULL : contract_find_dataset(own, reference->dataset);
    *owner = dataset ? own : NULL;
    LIST_EACH (contract, opening->locator->contracts)
        if (!dataset && *contract != own && (dataset = contract_find_dataset(*contract, reference->dataset)))
            *owner = *contract;
    return dataset;
}

/* The subject that a rule leads to, opened if need be; NULL if no data was given for it. */
static Subject *reach(const Opening *opening, const Reference *reference, bool by_query) {
    Session *session = opening->session;
    Subject *subject = subjects_find_referenced(session->subjects, reference);
    if (subject)
        return subject;
    const Contract *owner;
    const Dataset *dataset = find_dataset(&owner, opening, reference);
    if (dataset)
        return add_subject(opening, owner, dataset, false);
    bool is_named = false;
    LIST_EACH (named, opening->locator->named)
        is_named |= text_equal_any_case(named->name, reference->dataset);
    /* Any word of a query might be a table, so only what the user named is looked for. */
    if (by_query && !is_named)
        return NULL;
    LIST_PUSH(opening->locator->arena, &opening->locator->used_names,
              text_lower(opening->locator->arena, reference->dataset));
    Dataset *bare = NEW(session->arena, Dataset);
    bare->name = bare->physical_name = reference->dataset;
    return add_subject(opening, NULL, bare, false);
}

/* Both ends are read as numbers if all their cells are, so that 7 finds 7.0. */
static void follow_reference(const Opening *opening, Subject *subject, const Rule *rule, const Reference *reference) {
    Arena *arena = opening->session->arena;
    Subject *far = reach(opening, reference, false);
    if (!far)
        return;
    LIST_EACH (target, rule->targets)
        note_name(arena, subject, (*target)->physical_name);
    LIST_EACH (path, reference->columns) {
        const Column *column = dataset_find_column(far->dataset, *path);
        note_name(arena, far, column ? column->physical_name : *path);
    }
}

static void follow_rule(Opening *opening, Subject *subject, const Rule *rule) {
    Arena *arena = opening->session->arena;
    if (rule->kind == RULE_UNSUPPORTED || rule->kind == RULE_PROSE)
        return;
    const char *const texts[] = {rule->filter, rule->column_expression, rule->sql, rule->rows_tested_sql};
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        note_sql(arena, subject, texts[index]);
        note_query(opening, texts[index]);
    }
    if (rule->sql && rule->column)
        note_name(arena, subject, rule->column->physical_name);
    subject->request.queried |= rule->kind == RULE_QUERY || rule->kind == RULE_FAILED_QUERY;
    LIST_EACH (constraint, rule->constraints)
        if (constraint->kind == CONSTRAINT_REFERENCE)
            follow_reference(opening, subject, rule, &constraint->reference);
}

static void follow_rules(Opening *opening) {
    Session *session = opening->session;
    for (size_t index = 0, checked = session->subjects.count; index < checked; index++) {
        Subject *subject = session->subjects.items[index];
        const char *const filters[] = {subject->dataset->filter, session->options->where};
        for (size_t filter = 0; filter < COUNT_OF(filters); filter++) {
            note_sql(session->arena, subject, filters[filter]);
            note_query(opening, filters[filter]);
        }
        LIST_EACH (column, subject->dataset->columns)
            note_sql(session->arena, subject, (*column)->expression);
        LIST_EACH (rule, subject->dataset->rules)
            follow_rule(opening, subject, *rule);
    }
    LIST_EACH (name, opening->query_names) {
        Subject *named = reach(opening, &(Reference){.dataset = *name}, true);
        if (!named)
            continue;
        named->request.queried = true;
        LIST_EACH (word, opening->query_names)
            note_name(session->arena, named, *word);
    }
}

static bool attach(Session *session, Locator *locator, Subject *subject, Error *error) {
    Engine *engine = session->engine;
    TableRequest *request = &subject->request;
    const char *where = subject->checked ? session->options->where : NULL;
    request->text = subject->location.text;
    request->schema = subject->location.schema ? subject->location.schema : request->schema;
    request->where = user_sql_enclosed(session->arena, where);
    if (session->split && subject->checked) {
        request->split = true;
        request->converted = session->split->converted;
        LIST_EACH (name, session->split->ordered_by)
            note_name(session->arena, subject, *name);
    }
    engine->activity = text_format(session->arena, "opening %s", subject->dataset->name);
    if (!locator_find_files(&request->files, locator, &subject->location, error))
        return false;
    Table *table;
    const Stored *type;
    bool attached = engine->ops->attach(&table, engine, request, error);
    if (attached && where)
        attached = engine->ops->describe(
            &type, engine, text_format(session->arena, "SELECT 1 FROM %s WHERE %s", table->relation, request->where),
            error);
    if (!attached && where && error->status == TROTH_BAD_QUERY)
        error_set(error, TROTH_BAD_USAGE, "--where cannot run on \"%s\": %s%s", subject->dataset->name, error->message,
                  locator->dataset_count > 1 ? "; --dataset chooses those that it is for" : "");
    subject->table = attached ? table : NULL;
    return attached;
}

static bool open_engine(Session *session, const Locator *locator, Error *error) {
    const RunOptions *options = session->options;
    EngineOptions chosen = {.kernels = !options->plain_sql,
                            .threads = options->threads,
                            .key_memory = options->memory_limit,
                            .writable = session->split ? session->split->writable : (StringList){0},
                            .scratch = locator->scratch,
                            .progress = &options->progress};
    if (!embedded_engine_open(&session->engine, session->arena, &chosen, error))
        return false;
    Engine *engine = session->engine;
    if (!options->where ||
        engine->ops->vet(engine, user_sql_bare(session->arena, options->where), USER_EXPRESSION, error))
        return true;
    return error_is_local(error) && FAIL(error, TROTH_BAD_USAGE, "--where is refused: %s", error->message);
}

bool session_open(Session *out, Arena *arena, const Contract *contract, Locator *locator, const SplitNeeds *split,
                  Error *error) {
    *out = (Session){.arena = arena, .contract = contract, .options = locator->options, .split = split};
    if (!open_engine(out, locator, error))
        return false;
    Opening opening = {.session = out, .locator = locator};
    LIST_EACH (dataset, contract->datasets)
        if (options_select(out->options, *dataset))
            add_subject(&opening, contract, *dataset, true);
    follow_rules(&opening);
    LIST_EACH (subject, out->subjects) {
        if ((*subject)->reason || attach(out, locator, *subject, error))
            continue;
        if (!error_is_local(error))
            return false;
        (*subject)->reason = text_copy(arena, error->message);
    }
    return out->engine->ops->seal(out->engine, error);
}
