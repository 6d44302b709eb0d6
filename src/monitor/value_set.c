/* Whether a column's values are a closed set. They are when each has been seen so often that another would have shown
 * itself too. A tail of ever rarer values says that more are to come. */
#include "monitor/proposer.h"
#include "monitor/value_words.h"

#include <string.h>

enum {
    MOST_VALUES = 12,
    MOST_VALUES_OF_CATEGORY = 30,
    LONGEST_VALUE = 40,
    LEAST_ROWS = 30,
    WELL_SEEN = 5,
    MOST_STRAYS = 3,
    STRAY_GAP = 15, /* A stray is this many times rarer than any other value. */
    RARE_ONE_IN = 500
};

static bool is_category(const Proposal *proposal) {
    StringList words = proposal->words;
    if (words.count > 1 && word_among(words.items[words.count - 1], "code cd name"))
        words.count--;
    return name_ends_as(words, HINT_CATEGORY);
}

void value_set_ask(Proposal *proposal) {
    ColumnProfile *profile = proposal->profile;
    StringList words = proposal->words;
    bool is_open = name_hints(words, HINT_OPEN_SET) || name_hints(words, HINT_PERSON) ||
                   name_ends_as(words, HINT_IDENTIFIER) || profile->shaped[SHAPE_UUID] ||
                   profile->shaped[SHAPE_FULL_NAME] * 2 > profile->present;
    bool from_path = profile->column && profile->column->from_path;
    profile->wants_values = proposal->kind == TYPE_STRING && !proposal->personal && !proposal->remarks.count &&
                            !from_path && (is_category(proposal) || !is_open) && profile->present >= LEAST_ROWS &&
                            profile->longest <= LONGEST_VALUE &&
                            profile->distinct <= 2 * (uint64_t)MOST_VALUES_OF_CATEGORY;
}

/* How many of the values come before the strays. */
static size_t count_usual(ValueCountList values, uint64_t total) {
    for (size_t usual = values.count > MOST_STRAYS ? values.count - MOST_STRAYS : 1; usual < values.count; usual++) {
        uint64_t count = values.items[usual].count;
        bool is_rare = count < WELL_SEEN || count * RARE_ONE_IN <= total;
        if (is_rare && count * STRAY_GAP <= values.items[usual - 1].count)
            return usual;
    }
    return values.count;
}

/* Numbered things, such as SAVE10 and v1.2, get successors, and sentences get others. */
static bool look_like_labels(ValueCountList values) {
    size_t numbered = 0;
    LIST_EACH (entry, values) {
        numbered += strpbrk(entry->value, "0123456789") != NULL;
        size_t spaces = 0;
        for (const char *at = entry->value; *at; at++)
            spaces += *at == ' ';
        if (spaces > 2)
            return false;
    }
    return numbered * 2 <= values.count;
}

static bool is_closed(const Proposal *proposal, size_t usual) {
    ValueCountList values = proposal->profile->values;
    LIST_EACH (entry, values)
        if (strchr(entry->value, '@'))
            return false;
    if (values.items[usual - 1].count < WELL_SEEN || proposal->profile->present < usual * 2 * WELL_SEEN)
        return false;
    /* One value alone is more often a trait of the batch than of the dataset. */
    if (is_category(proposal))
        return values.count <= MOST_VALUES_OF_CATEGORY &&
               (values.count > 1 || proposal->profile->shaped[SHAPE_CURRENCY]);
    return usual > 1 && values.count <= MOST_VALUES && look_like_labels(values);
}

typedef struct Census {
    size_t people, possible_names, labels, periods;
} Census;

static Census take_census(Arena *arena, ValueCountList values) {
    Census census = {0};
    LIST_EACH (entry, values) {
        census.people += value_names_person(arena, entry->value);
        census.possible_names += value_may_be_name(entry->value);
        census.labels += value_is_label(arena, entry->value);
        census.periods += value_is_period(arena, entry->value);
    }
    return census;
}

/* No list of names is complete, so what is written like a name needs the column's name or its fellows to clear it. */
static bool may_be_people(const Proposal *proposal, Census census) {
    size_t count = proposal->profile->values.count;
    if (is_category(proposal))
        return census.people * 3 >= count;
    return census.people || (census.possible_names && census.labels * 3 < count);
}

static int compare_values(const void *left, const void *right) {
    return strcmp(((const AllowedValue *)left)->value, ((const AllowedValue *)right)->value);
}

void value_set_propose(Arena *arena, Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    ValueCountList values = profile->values;
    size_t usual = count_usual(values, profile->present);
    if (!values.count || !is_closed(proposal, usual))
        return;
    Census census = take_census(arena, values);
    if (census.periods * 2 > values.count)
        return;
    if (may_be_people(proposal, census)) {
        LIST_PUSH(arena, &proposal->remarks,
                  text_format(arena, "Only %s, not listed since they may be names. List them if they are a closed set.",
                              text_counted(arena, values.count, "distinct value")));
        return;
    }
    for (size_t index = 0; index < values.count; index++) {
        uint64_t count = values.items[index].count;
        const char *doubt = index >= usual ? text_format(arena, "only %s: remove it if it is a fault",
                                                         evidence_share(arena, count, profile->present))
                                           : NULL;
        LIST_PUSH(arena, &proposal->values, (AllowedValue){values.items[index].value, doubt});
    }
    /* Counts differ from batch to batch, and two drafts of one dataset should not. */
    qsort(proposal->values.items, usual, sizeof *proposal->values.items, compare_values);
    proposal->values_evidence =
        text_format(arena, "%zu distinct among %s", values.count, text_counted(arena, profile->present, "value"));
}
