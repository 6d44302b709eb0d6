/* Which column identifies a row. Another table's key can be unique in one batch by chance, so names count too. */
#include "monitor/proposer.h"

#include <string.h>

enum { MOST_CANDIDATES = 8, ROWS_FOR_NAMED_KEY = 5, ROWS_FOR_FIRST_COLUMN = 30, ROWS_FOR_REMARK = 100 };

static bool is_identifier(const Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    const StringList words = proposal->words;
    bool glued = profile->column && words.count == 1 && text_ends_with(words.items[0], "id") &&
                 profile->cell.type->kind != TYPE_BOOLEAN && !name_has_word(words, "paid bid valid grid");
    return name_ends_as(words, HINT_IDENTIFIER) || glued || profile->shaped[SHAPE_UUID] * 2 > profile->present;
}

void keys_ask(ProposalList columns) {
    size_t candidates = 0;
    LIST_EACH (entry, columns) {
        ColumnProfile *profile = (*entry)->profile;
        bool may_be_key = is_identifier(*entry) || profile->shaped[SHAPE_EMAIL] * 2 > profile->present;
        profile->wants_repeats = candidates < MOST_CANDIDATES && may_be_key &&
                                 ((*entry)->kind == TYPE_STRING || (*entry)->kind == TYPE_INTEGER) &&
                                 profile->present >= ROWS_FOR_NAMED_KEY && profile->distinct * 2 >= profile->present;
        candidates += profile->wants_repeats;
    }
}

/* As order is in order_id, for orders; and category for categories. */
static bool names_dataset(const char *word, StringList dataset_words) {
    size_t length = strlen(word);
    const char *last = dataset_words.count ? dataset_words.items[dataset_words.count - 1] : "";
    return length > 2 && strncmp(word, last, length - 1) == 0 && strlen(last) <= length + 2;
}

/* A code is the key of a reference table, where it comes first. Elsewhere it refers to one. */
static bool is_named_as_key(const Proposal *proposal, bool is_first, StringList dataset_words) {
    StringList words = proposal->words;
    if (words.count == 1)
        return word_among(words.items[0], "id uuid guid pk key") ||
               (is_first && word_among(words.items[0], "code sku isbn"));
    return words.count > 1 && is_identifier(proposal) && names_dataset(words.items[words.count - 2], dataset_words);
}

static bool could_be_key(const ColumnProfile *profile) {
    return profile->wants_repeats && profile->present == profile->places &&
           (!profile->repeated_values || faults_are_stray(profile->repeated_values, profile->present));
}

static Proposal *choose_key(ProposalList columns, StringList dataset_words) {
    Proposal *first_identifier = NULL;
    LIST_EACH (column, columns) {
        if (could_be_key((*column)->profile) && is_named_as_key(*column, column == columns.items, dataset_words))
            return *column;
        if (!first_identifier && is_identifier(*column))
            first_identifier = *column;
    }
    bool fit = first_identifier && could_be_key(first_identifier->profile) &&
               first_identifier->profile->present >= ROWS_FOR_FIRST_COLUMN;
    return fit ? first_identifier : NULL;
}

static const char *evidence_of_repeats(Arena *arena, const ColumnProfile *profile) {
    if (!profile->repeated_values)
        return text_format(arena, "%s differ", evidence_share(arena, profile->present, profile->present));
    return text_format(arena, "unique but for %s", evidence_share(arena, profile->repeated_values, profile->present));
}

void keys_propose(Arena *arena, ProposalList columns, StringList dataset_words) {
    Proposal *key = choose_key(columns, dataset_words);
    LIST_EACH (entry, columns) {
        Proposal *proposal = *entry;
        const ColumnProfile *profile = proposal->profile;
        uint64_t repeats = profile->repeated_values;
        const char *evidence = evidence_of_repeats(arena, profile);
        if (proposal == key && repeats)
            tolerate(arena, key,
                     (Tolerance){FAULT_REPEAT, .evidence = text_format(arena, "%s: a key, once mended", evidence)},
                     repeats);
        else if (proposal == key)
            key->key_evidence = evidence;
        else if (profile->wants_repeats && profile->present >= ROWS_FOR_REMARK &&
                 (!repeats || faults_are_stray(repeats, profile->present)))
            LIST_PUSH(arena, &proposal->remarks,
                      text_format(arena, "Perhaps a key (%s). Add `unique: true` if it is meant to be.", evidence));
    }
}
