/* Which of the rows that share a key stays. */
#include "gate/decide.h"

#include "base/suggest.h"
#include "check/access.h"
#include "engine/export.h"

#include <string.h>

/* One row's share in one repeated key. */
typedef struct Claim {
    uint64_t position;
    uint32_t key; /* Numbered through all the rules. */
    uint32_t rule;
} Claim;

typedef struct Contest {
    const Deciding *deciding;
    KeyRuleList rules;
    Claim *claims; /* In order of position. */
    size_t count;
    bool *taken; /* By key. */
} Contest;

static int compare_numbers(uint64_t left, uint64_t right) {
    return (left > right) - (left < right);
}

static int by_group(const void *left, const void *right) {
    return compare_numbers(((const Sharer *)left)->group, ((const Sharer *)right)->group);
}

static int by_position(const void *left_item, const void *right_item) {
    const Claim *left = left_item, *right = right_item;
    int order = compare_numbers(left->position, right->position);
    return order ? order : compare_numbers(left->key, right->key);
}

static Contest contest_of(const Deciding *deciding, KeyRuleList rules) {
    Arena *arena = deciding->session->arena;
    Contest contest = {.deciding = deciding, .rules = rules};
    size_t total = 0;
    LIST_EACH (rule, rules)
        total += rule->sharers.count;
    if (total > UINT32_MAX)
        arena_exhausted(arena);
    contest.claims = NEW_ARRAY(arena, Claim, total);
    uint32_t keys = 0;
    LIST_EACH (rule, rules) {
        qsort(rule->sharers.items, rule->sharers.count, sizeof(Sharer), by_group);
        LIST_EACH (sharer, rule->sharers) {
            keys += sharer == rule->sharers.items || sharer->group != sharer[-1].group;
            contest.claims[contest.count++] = (Claim){sharer->position, keys - 1, (uint32_t)(rule - rules.items)};
        }
    }
    qsort(contest.claims, contest.count, sizeof(Claim), by_position);
    contest.taken = NEW_ARRAY(arena, bool, keys);
    memset(contest.taken, deciding->options->keep == KEEP_NONE, keys);
    return contest;
}

/* A row takes its keys only if it is good in every other way, so a bad row never costs a good one its place. */
static void settle_row(const Contest *contest, const Claim *first) {
    RowSet *rejected = contest->deciding->verdicts->rejected;
    const Claim *end = first;
    for (; end < contest->claims + contest->count && end->position == first->position; end++) {
        bool repeats_within_row = end > first && end->key == end[-1].key;
        if ((contest->taken[end->key] || repeats_within_row) &&
            (!row_set_add(contest->rules.items[end->rule].losers, end->position) ||
             !row_set_add(rejected, end->position)))
            arena_exhausted(contest->deciding->session->arena);
    }
    for (bool stays = !row_set_has(rejected, first->position); stays && first < end; first++)
        contest->taken[first->key] = true;
}

static const Claim *first_claim_of(const Contest *contest, uint64_t position) {
    size_t low = 0, high = contest->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (contest->claims[middle].position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return contest->claims + low;
}

static bool settle_in_order(const Contest *contest, const char *order, Error *error) {
    const Deciding *deciding = contest->deciding;
    const Table *table = deciding->subject->table;
    Engine *engine = deciding->session->engine;
    Arena *arena = deciding->session->arena;
    RowSet *contested = row_set_new(arena);
    for (size_t index = 0; index < contest->count; index++)
        if (!row_set_add(contested, contest->claims[index].position))
            arena_exhausted(arena);
    const char *query = text_format(arena, "SELECT %s FROM %s WHERE " SQL_IS_MARKED "(%s) ORDER BY %s", table->position,
                                    table->relation, table->position, order);
    Rows rows;
    deciding->marks->marked = contested;
    bool ranked = engine->ops->query(&rows, engine, query, error);
    deciding->marks->marked = deciding->verdicts->rejected;
    if (ranked && rows.count != row_set_count(contested))
        return FAIL(error, TROTH_BAD_DATA, "the data changed while it was being read");
    for (size_t row = 0; ranked && row < rows.count; row++)
        settle_row(contest, first_claim_of(contest, rows_number(&rows, row, 0)));
    return ranked;
}

bool reject_duplicates(const Deciding *deciding, KeyRuleList rules, Error *error) {
    Contest contest = contest_of(deciding, rules);
    const char *order = NULL;
    if (!preference_order(&order, deciding, error))
        return false;
    if (order && deciding->options->keep != KEEP_NONE)
        return settle_in_order(&contest, order, error);
    for (size_t step = 0; step < contest.count; step++) {
        const Claim *claim = &contest.claims[deciding->options->keep == KEEP_LAST ? contest.count - 1 - step : step];
        if (claim == contest.claims || claim[-1].position != claim->position)
            settle_row(&contest, claim);
    }
    return true;
}

static bool refuse_column(const Deciding *deciding, const char *name, Error *error) {
    Arena *arena = deciding->session->arena;
    StringList names = {0};
    LIST_EACH (column, deciding->subject->table->columns)
        if (column->found)
            LIST_PUSH(arena, &names, column->name);
    const char *close = suggest(name, names.items, names.count);
    return FAIL(error, TROTH_BAD_USAGE, "--order-by names \"%s\", which is no column of the data%s", name,
                close ? text_format(arena, "; did you mean \"%s\"?", close) : "");
}

static const char *value_to_order_by(const Deciding *deciding, const char *name) {
    const Sql *sql = &deciding->session->engine->sql;
    const Column *declared = dataset_find_column(deciding->subject->dataset, name), *stop;
    Access access;
    if (declared && !declared->expression)
        return access_column(&access, &stop, sql, deciding->subject, declared) == REACH_DONE && !access.in_list
                   ? access.inferred.value
                   : NULL;
    LIST_EACH (column, deciding->subject->table->columns)
        if (column->found && text_equal_any_case(column->name, name))
            return column->cell.value;
    return NULL;
}

bool preference_order(const char **out, const Deciding *deciding, Error *error) {
    Arena *arena = deciding->session->arena;
    bool from_end = deciding->options->keep == KEEP_LAST;
    OrderList order = order_by_parse(arena, deciding->options->order_by);
    Buffer list = {.arena = arena};
    LIST_EACH (term, order) {
        const char *value = value_to_order_by(deciding, term->column);
        if (!value)
            return refuse_column(deciding, term->column, error);
        /* Whichever end is kept, a row with no value there never wins over one that has one. */
        buffer_format(&list, "%s %s NULLS LAST, ", value, term->descending != from_end ? "DESC" : "ASC");
    }
    buffer_format(&list, "%s %s", deciding->subject->table->position, from_end ? "DESC" : "ASC");
    *out = order.count ? buffer_text(&list) : NULL;
    return true;
}
