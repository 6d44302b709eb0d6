#include "monitor/text_shape.h"

#include "base/name_index.h"
#include "base/pattern.h"
#include "check/compare.h"
#include "contract/named_format.h"

#include <string.h>

struct ShapeMatcher {
    PatternScratch *scratch;
    Pattern *patterns[SHAPE_COUNT]; /* NULL for a list of codes. */
    NameIndex codes[SHAPE_COUNT];
};

#define COUNTRY_WORDS "country countrycode nation nationality ctry cc iso origin destination market"

static const TextShapeFacts shapes[SHAPE_COUNT] = {
    [SHAPE_UUID] = {"uuid", "^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$", "UUIDs", NULL, false},
    [SHAPE_EMAIL] = {"email", "^[^@ ]+@[^@ ]+[.][^@ ]+$", "email addresses", NULL, true},
    [SHAPE_IPV4] = {"ipv4", NULL, "IP addresses", "ip ipv addr address host client remote source src dst", true},
    [SHAPE_URI] = {"uri", NULL, "URIs", "url uri link href website homepage referrer referer", false},
    [SHAPE_COUNTRY] = {"country", NULL, "ISO country codes", COUNTRY_WORDS, false},
    [SHAPE_COUNTRY_ALPHA3] = {"country-alpha3", NULL, "ISO country codes", COUNTRY_WORDS, false},
    [SHAPE_CURRENCY] = {"currency", NULL, "ISO currency codes", "currency currencycode ccy cur curr", false},
    [SHAPE_HOLDS_EMAIL] = {NULL, "[^@ /:]@[A-Za-z0-9-]+[.][A-Za-z]", "texts with an email address", NULL, true},
    [SHAPE_PHONE] = {NULL, "^(?:[+][0-9][0-9 ()-]{7,18}|[(]?[0-9]{3}[) .-]+[0-9]{3}[ .-][0-9]{4})$", "phone numbers",
                     NULL, true},
    [SHAPE_SOCIAL_SECURITY] = {NULL, "^[0-9]{3}-[0-9]{2}-[0-9]{4}$", "social security numbers", NULL, true},
    [SHAPE_IBAN] = {NULL, "^[A-Z]{2}[0-9]{2} ?[A-Z0-9]{4}(?: ?[0-9]{4}){1,6}[ A-Z0-9]{3,8}$", "bank account numbers",
                    NULL, true},
    [SHAPE_CARD] = {NULL, "^[3-6][0-9]{3}(?:[ -][0-9]{4}){3}$", "card numbers", NULL, true},
    [SHAPE_FULL_NAME] = {NULL, "^[^ -@a-z][^ -&0-9A-Z_]+,? [^ -@a-z][^0-9_]*$", "names", NULL, false},
};

const TextShapeFacts *text_shape_facts(TextShape shape) {
    return &shapes[shape];
}

/* NULL for a list of codes. */
static const char *deciding_pattern(TextShape shape) {
    return shapes[shape].format ? named_format_find(shapes[shape].format)->pattern : shapes[shape].pattern;
}

const char *text_shape_condition(const Sql *sql, const Cell *cell, TextShape shape) {
    if (deciding_pattern(shape))
        return SQL(sql, SQL_MATCHES, cell->value, sql_string(sql, deciding_pattern(shape)));
    const NamedFormat *format = named_format_find(shapes[shape].format);
    LiteralList codes = {0};
    for (size_t index = 0; index < format->value_count; index++)
        LIST_PUSH(sql->arena, &codes, (Literal){.kind = LITERAL_TEXT, .text = format->values[index]});
    return sql_and(sql, cell->is_misfit ? cell->is_present : NULL, cell_is_listed(sql, cell, codes));
}

static void release_matcher(void *resource) {
    ShapeMatcher *matcher = resource;
    pattern_scratch_free(matcher->scratch);
    for (TextShape shape = 0; shape < SHAPE_COUNT; shape++)
        pattern_free(matcher->patterns[shape]);
}

bool shape_matcher_new(ShapeMatcher **out, Arena *arena, Error *error) {
    ShapeMatcher *matcher = *out = NEW(arena, ShapeMatcher);
    arena_defer(arena, release_matcher, matcher);
    matcher->scratch = pattern_scratch_new();
    if (!matcher->scratch)
        arena_exhausted(arena);
    for (TextShape shape = 0; shape < SHAPE_COUNT; shape++) {
        const char *pattern = deciding_pattern(shape);
        if (pattern && !pattern_compile(&matcher->patterns[shape], pattern, error))
            return false;
        const NamedFormat *format = pattern ? NULL : named_format_find(shapes[shape].format);
        for (size_t index = 0; format && index < format->value_count; index++)
            name_index_add(arena, &matcher->codes[shape], format->values[index], matcher);
    }
    return true;
}

bool text_shape_occurs(const ShapeMatcher *matcher, TextShape shape, StringList texts) {
    const Pattern *pattern = matcher->patterns[shape];
    LIST_EACH (text, texts)
        if (pattern ? pattern_search(pattern, matcher->scratch, *text, strlen(*text)) == PATTERN_YES
                    : name_index_find(&matcher->codes[shape], *text) != NULL)
            return true;
    return false;
}
