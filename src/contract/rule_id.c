/* A rule's id is dataset[.column].type[.qualifier]. It comes from what the rule measures, never from its threshold, its
 * place in the file or the file's format, since history is kept by it. */
#include "contract/contract.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct Candidate {
    Rule *rule;
    const char *rank; /* Orders the rules that want one id. */
    size_t position;
} Candidate;
typedef LIST(Candidate) CandidateList;

static const char *joined_in_order(Arena *arena, StringList parts) {
    text_sort(parts);
    return text_join(arena, parts, "+");
}

/* With one space for each run of white space, so that laying SQL out anew keeps the id. */
static void add_squeezed(Buffer *buffer, const char *text) {
    for (const char *at = text ? text_trim(buffer->arena, text) : ""; *at; at++)
        if (!isspace((unsigned char)*at))
            buffer_add_bytes(buffer, at, 1);
        else if (!isspace((unsigned char)at[1]))
            buffer_add_char(buffer, ' ');
    buffer_add_char(buffer, '\n');
}

static void add_derived_qualifier(Buffer *id, const Rule *rule) {
    Arena *arena = id->arena;
    if (!rule->column && rule->targets.count) {
        StringList paths = {0};
        LIST_EACH (target, rule->targets)
            LIST_PUSH(arena, &paths, (*target)->path);
        buffer_format(id, ".%s", joined_in_order(arena, paths));
    }
    if (rule->sql || rule->filter) {
        Buffer hashed = {.arena = arena};
        add_squeezed(&hashed, rule->sql);
        add_squeezed(&hashed, rule->filter);
        buffer_format(id, ".%08x", (unsigned)XXH3_64bits(hashed.bytes, hashed.length));
    }
}

static const char *wanted_id(Arena *arena, const char *owner, const Rule *rule) {
    Buffer id = {.arena = arena};
    buffer_add(&id, owner);
    if (rule->column)
        buffer_format(&id, ".%s", rule->column->path);
    buffer_format(&id, ".%s", rule_type_name(rule));
    if (rule->qualifier)
        buffer_format(&id, ".%s", rule->qualifier);
    else
        add_derived_qualifier(&id, rule);
    return buffer_text(&id);
}

static void add_literals(Buffer *rank, LiteralList literals) {
    StringList texts = {0};
    LIST_EACH (literal, literals)
        LIST_PUSH(rank->arena, &texts, literal->text);
    add_squeezed(rank, joined_in_order(rank->arena, texts));
}

/* What is least likely to be edited comes first, so that numbers change hands as seldom as can be. */
static const char *rank_of(Arena *arena, const Rule *rule) {
    const Tier *tier = &rule->threshold.tiers[0];
    Buffer rank = {.arena = arena};
    buffer_format(&rank, "%d%d%d%d%d%d", tier->level, rule->threshold.percent, rule->function, tier->outside,
                  !tier->lower.number, !tier->upper.number);
    add_literals(&rank, rule->sentinels.values);
    add_squeezed(&rank, rule->name);
    LIST_EACH (constraint, rule->constraints) {
        buffer_format(&rank, "%02d%d", constraint->kind, constraint->exclusive);
        add_squeezed(&rank, constraint->reference.dataset);
        add_squeezed(&rank, text_join(arena, constraint->reference.columns, "+"));
        add_squeezed(&rank, constraint->operand.text);
        add_literals(&rank, constraint->values);
    }
    const char *rest[] = {rule->column_expression, rule->description, rule->reason, tier->lower.number,
                          tier->upper.number};
    for (size_t index = 0; index < COUNT_OF(rest); index++)
        add_squeezed(&rank, rest[index]);
    buffer_format(&rank, "%020lld", (long long)rule->time.deadline);
    return buffer_text(&rank);
}

static int compare_candidates(const void *left_item, const void *right_item) {
    const Candidate *left = left_item, *right = right_item;
    int order = strcmp(left->rule->id, right->rule->id);
    order = order ? order : strcmp(left->rank, right->rank);
    return order ? order : (left->position > right->position) - (left->position < right->position);
}

typedef struct Claims {
    Arena *arena;
    NameIndex first_by_id; /* To the first rule that wants each id. */
    NameIndex contested;
    CandidateList rivals;
} Claims;

static void add_rival(Claims *claims, Rule *rule) {
    LIST_PUSH(claims->arena, &claims->rivals, (Candidate){rule, rank_of(claims->arena, rule), claims->rivals.count});
}

static void claim_ids(Claims *claims, const char *owner, RuleList rules) {
    LIST_EACH (each, rules) {
        Rule *rule = *each;
        rule->id = wanted_id(claims->arena, owner, rule);
        Rule *first = name_index_add(claims->arena, &claims->first_by_id, rule->id, rule);
        if (first == rule)
            continue;
        if (name_index_add(claims->arena, &claims->contested, rule->id, rule) == rule)
            add_rival(claims, first);
        add_rival(claims, rule);
    }
}

void contract_assign_rule_ids(Arena *arena, Contract *contract) {
    Claims claims = {.arena = arena};
    LIST_EACH (dataset, contract->datasets)
        claim_ids(&claims, (*dataset)->name, (*dataset)->rules);
    claim_ids(&claims, "contract", contract->rules);
    if (claims.rivals.count)
        qsort(claims.rivals.items, claims.rivals.count, sizeof(Candidate), compare_candidates);
    const char *wanted = NULL;
    size_t number = 1;
    LIST_EACH (rival, claims.rivals) {
        if (!text_equal(rival->rule->id, wanted)) {
            wanted = rival->rule->id;
            number = 1;
            continue;
        }
        while (name_index_find(&claims.first_by_id, rival->rule->id))
            rival->rule->id = text_format(arena, "%s.%zu", wanted, ++number);
    }
}
