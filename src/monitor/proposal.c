/* Types, required columns, formats and bounds; and the order in which everything is proposed. */
#include "monitor/proposer.h"

#include "base/decimal.h"
#include "monitor/guess.h"

enum { ROWS_FOR_REQUIRED = 3, ROWS_FOR_FORMAT = 3, ROWS_WITH_A_HINT = 10, ROWS_WITHOUT_A_HINT = 100 };

static const char *describe_type(Arena *arena, const Stored *type) {
    if (type->kind == TYPE_MAP)
        return text_format(arena, "MAP(%s, %s)", describe_type(arena, type->keys), describe_type(arena, type->values));
    if (type->kind == TYPE_ARRAY)
        return text_format(arena, "%s[]", describe_type(arena, type->items));
    StringList fields = {0};
    LIST_EACH (field, type->fields)
        LIST_PUSH(arena, &fields, text_format(arena, "%s %s", (*field)->field_name, describe_type(arena, *field)));
    return fields.count ? text_format(arena, "STRUCT(%s)", text_join(arena, fields, ", ")) : type->name;
}

static void propose_stored_type(Arena *arena, Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    const Stored *type = profile->cell.type;
    if (profile->column && profile->column->odd_types.count) {
        const OddType *odd = &profile->column->odd_types.items[0];
        LIST_PUSH(arena, &proposal->remarks,
                  text_format(arena, "No type, since the files differ: it is %s in %s.", odd->type->name, odd->file));
        return;
    }
    if (type->kind == TYPE_ANY) {
        LIST_PUSH(arena, &proposal->remarks, text_format(arena, "No type, since it is stored as %s.", type->name));
        return;
    }
    proposal->kind = type_is_numeric(type->kind) && type->kind != TYPE_INTEGER ? TYPE_NUMBER : type->kind;
    proposal->type_evidence =
        text_format(arena, "stored as %s", type->kind == TYPE_MAP ? describe_type(arena, type) : type->name);
}

static void propose_guessed_type(Arena *arena, Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    const Guess *guess = (const Guess *)profile->cell.type->field;
    proposal->kind = guess->reading.field.kind;
    proposal->type_evidence = text_format(arena, "fits %s", evidence_share(arena, profile->present, profile->present));
    if (guess->remark)
        LIST_PUSH(arena, &proposal->remarks, guess->remark);
    if (!profile->present)
        LIST_PUSH(arena, &proposal->remarks, "No type, since there is no value to go by.");
    proposal->format = guess->time_format;
    proposal->format_evidence = guess->time_format ? "no other order of day and month fits" : NULL;
}

static void propose_required(Arena *arena, Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    uint64_t nulls = profile->places - profile->present;
    uint64_t needed = name_hints(proposal->words, HINT_OPTIONAL) ? ROWS_WITHOUT_A_HINT : ROWS_FOR_REQUIRED;
    const char *share = evidence_share(arena, nulls, profile->places);
    if (profile->column && profile->column->absent_in.count)
        proposal->absence_evidence =
            text_format(arena, "absent from %s", text_counted(arena, profile->column->absent_in.count, "file"));
    else if (!nulls && profile->name && profile->places >= needed)
        proposal->required_evidence =
            text_format(arena, "no null in %s", text_counted(arena, profile->places, "value"));
    else if (profile->column && faults_are_stray(nulls, profile->places))
        tolerate(arena, proposal, (Tolerance){FAULT_NULL, .evidence = text_format(arena, "null in only %s", share)},
                 nulls);
    else if (nulls && proposal->kind != TYPE_UNDECLARED)
        proposal->type_evidence = text_format(arena, "%s; null in %s of %s", proposal->type_evidence,
                                              text_grouped(arena, nulls), text_grouped(arena, profile->places));
}

static void propose_format(Arena *arena, Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    for (TextShape shape = 0; shape < SHAPE_COUNT && profile->present >= ROWS_FOR_FORMAT; shape++) {
        const TextShapeFacts *facts = text_shape_facts(shape);
        uint64_t faults = profile->present - profile->shaped[shape];
        if (!facts->format || faults * 5 > profile->present ||
            (facts->words && !name_has_word(proposal->words, facts->words)))
            continue;
        const char *evidence = text_format(
            arena, "%s are %s", evidence_share(arena, profile->shaped[shape], profile->present), facts->plural);
        if (!faults) {
            proposal->format = facts->format;
            proposal->format_evidence = evidence;
        } else if (facts->pattern && profile->column && faults_are_stray(faults, profile->present)) {
            tolerate(arena, proposal, (Tolerance){FAULT_MISMATCH, facts->pattern, .evidence = evidence}, faults);
        } else {
            LIST_PUSH(arena, &proposal->remarks,
                      text_format(arena, "%s. If the rest are faults, add the option `format: %s`.", evidence,
                                  facts->format));
        }
        return;
    }
}

static bool lies_within(const ColumnProfile *profile, const char *least, const char *most) {
    return decimal_is_valid(profile->minimum) && decimal_is_valid(profile->maximum) &&
           decimal_compare_text(profile->minimum, least) >= 0 && decimal_compare_text(profile->maximum, most) <= 0;
}

/* Only ranges that follow from what a column is. The values seen are never a bound, since the next batch has others. */
static bool propose_natural_range(Arena *arena, Proposal *proposal) {
    static const struct {
        const char *words, *least, *most, *noun;
        TypeKind kind;
    } ranges[] = {
        {"latitude lat", "-90", "90", "a latitude", TYPE_NUMBER},
        {"longitude lon lng", "-180", "180", "a longitude", TYPE_NUMBER},
        {"probability prob", "0", "1", "a probability", TYPE_NUMBER},
        {"is has", "0", "1", "a flag", TYPE_INTEGER},
    };
    for (size_t index = 0; index < COUNT_OF(ranges); index++) {
        if (proposal->kind != ranges[index].kind || !name_has_word(proposal->words, ranges[index].words) ||
            !lies_within(proposal->profile, ranges[index].least, ranges[index].most))
            continue;
        proposal->minimum = ranges[index].least;
        proposal->maximum = ranges[index].most;
        proposal->bounds_evidence = text_format(arena, "the range of %s, which every value is in", ranges[index].noun);
        return true;
    }
    return false;
}

static void propose_bounds(Arena *arena, Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    StringList words = proposal->words;
    /* Measurements that merely lie above zero may stray below it, unlike counts and what stops at exactly zero. */
    bool seems_unsigned = name_hints(words, HINT_UNSIGNED) ||
                          (profile->present >= ROWS_WITHOUT_A_HINT &&
                           (proposal->kind == TYPE_INTEGER ||
                            (decimal_is_valid(profile->minimum) && !decimal_compare_text(profile->minimum, "0"))));
    if (profile->present < ROWS_WITH_A_HINT || propose_natural_range(arena, proposal) ||
        name_hints(words, HINT_SIGNED) || name_ends_as(words, HINT_IDENTIFIER) || !seems_unsigned)
        return;
    if (!profile->negatives) {
        proposal->minimum = "0";
        proposal->bounds_evidence =
            text_format(arena, "none of %s is negative", text_counted(arena, profile->present, "value"));
    } else if (faults_are_stray(profile->negatives, profile->present)) {
        LIST_PUSH(arena, &proposal->remarks,
                  text_format(arena, "Negative in only %s. If that is a fault, add the option `minimum: 0`.",
                              evidence_share(arena, profile->negatives, profile->present)));
    }
}

static Proposal *propose_for(Arena *arena, ColumnProfile *profile, StringList words) {
    Proposal *proposal = NEW(arena, Proposal);
    proposal->profile = profile;
    proposal->words = profile->name ? name_words(arena, profile->name) : words;
    (profile->cell.type->field ? propose_guessed_type : propose_stored_type)(arena, proposal);
    propose_required(arena, proposal);
    if (proposal->kind == TYPE_INTEGER || proposal->kind == TYPE_NUMBER)
        propose_bounds(arena, proposal);
    for (size_t index = 0; proposal->kind == TYPE_OBJECT && index < profile->fields.count; index++)
        LIST_PUSH(arena, &proposal->fields, propose_for(arena, profile->fields.items[index], words));
    if (proposal->kind == TYPE_ARRAY && profile->items)
        proposal->items = propose_for(arena, profile->items, proposal->words);
    return proposal;
}

static void gather_strings(ProposalList *out, Arena *arena, Proposal *proposal) {
    if (proposal->kind == TYPE_STRING)
        LIST_PUSH(arena, out, proposal);
    LIST_EACH (field, proposal->fields)
        gather_strings(out, arena, *field);
    if (proposal->items)
        gather_strings(out, arena, proposal->items);
}

bool propose_rules(DatasetProposal *out, Profile *profile, int64_t now, Error *error) {
    Arena *arena = profile->engine->sql.arena;
    StringList dataset_words = name_words(arena, profile->table->request->name);
    ProposalList strings = {0};
    *out = (DatasetProposal){.profile = profile};
    LIST_EACH (column, profile->columns) {
        Proposal *proposal = propose_for(arena, *column, (StringList){0});
        LIST_PUSH(arena, &out->columns, proposal);
        gather_strings(&strings, arena, proposal);
    }
    propose_personal(arena, out->columns, dataset_words, false);
    out->freshness = propose_freshness(arena, out->columns, now);
    keys_ask(out->columns);
    LIST_EACH (string, strings)
        value_set_ask(*string);
    if (!profile_look_closer(profile, error))
        return false;
    keys_propose(arena, out->columns, dataset_words);
    LIST_EACH (string, strings) {
        propose_format(arena, *string);
        value_set_propose(arena, *string);
    }
    return true;
}
