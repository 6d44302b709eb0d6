/* Which columns are likely to hold personal data, by their names and their values. */
#include "monitor/proposer.h"

/* Words that are personal only side by side. */
static const struct {
    const char *first, *second;
} pairs[] = {
    {"first last middle full given family maiden nick display legal screen", "name"},
    {"card account license licence insurance", "number no num nr"},
    {"national tax passport government", "id number"},
    {"social", "security"},
    {"credit debit", "card"},
    {"home", "city latitude longitude lat lon lng"},
};

static bool has_personal_pair(StringList words) {
    for (size_t at = 1; at < words.count; at++)
        for (size_t index = 0; index < COUNT_OF(pairs); index++)
            if (word_among(words.items[at - 1], pairs[index].first) && word_among(words.items[at], pairs[index].second))
                return true;
    return false;
}

/* Things have these too. */
static const char traits[] = "name age nombre nome nom naam navn namn edad";

static bool is_bare_trait(StringList words) {
    return words.count == 1 && word_among(words.items[0], traits);
}

static bool name_is_personal(StringList words, StringList holder) {
    if (has_personal_pair(words) && !name_ends_as(words, HINT_CATEGORY))
        return true;
    if (name_hints(words, HINT_ABOUT))
        return false;
    if (name_has_word(words, traits))
        return name_hints(words.count == 1 ? holder : words, HINT_PERSON) || name_hints(words, HINT_PERSONAL);
    return name_hints(words, HINT_PERSONAL);
}

static const char *evidence_of_values(Arena *arena, const Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    for (TextShape shape = 0; shape < SHAPE_COUNT; shape++) {
        const TextShapeFacts *facts = text_shape_facts(shape);
        uint64_t count = profile->shaped[shape];
        bool names_person = shape == SHAPE_FULL_NAME && name_ends_as(proposal->words, HINT_PERSON);
        bool enough = shape == SHAPE_HOLDS_EMAIL ? count > 0 : count * 2 > profile->present;
        /* A version such as 1.2.0.4 is a sound IP address. */
        bool telling = (facts->personal && !name_has_word(proposal->words, "version")) || names_person;
        if (enough && telling)
            return text_format(arena, "%s in %s", facts->plural, evidence_share(arena, count, profile->present));
    }
    return NULL;
}

void propose_personal(Arena *arena, ProposalList siblings, StringList holder, bool inherited) {
    bool any = false;
    LIST_EACH (entry, siblings) {
        Proposal *proposal = *entry;
        proposal->personal_evidence = evidence_of_values(arena, proposal);
        if (!proposal->personal_evidence && !inherited && proposal->profile->name && proposal->kind != TYPE_BOOLEAN &&
            name_is_personal(proposal->words, holder))
            proposal->personal_evidence = "the name suggests personal data";
        any |= proposal->personal_evidence != NULL;
    }
    LIST_EACH (entry, siblings) {
        Proposal *proposal = *entry;
        if (!proposal->personal_evidence && any && is_bare_trait(proposal->words))
            proposal->personal_evidence = "by its name, and the personal data beside it";
        proposal->personal = inherited || proposal->personal_evidence;
        propose_personal(arena, proposal->fields, proposal->words, proposal->personal);
        if (proposal->items)
            propose_personal(arena, (ProposalList){&proposal->items, 1, 1}, holder, proposal->personal);
    }
}
