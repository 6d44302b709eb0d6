#include "monitor/text_shape.h"

#include "check/compare.h"
#include "contract/named_format.h"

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

const char *text_shape_condition(const Sql *sql, const Cell *cell, TextShape shape) {
    const NamedFormat *format = shapes[shape].format ? named_format_find(shapes[shape].format) : NULL;
    if (!format || format->pattern)
        return SQL(sql, SQL_MATCHES, cell->value, sql_string(sql, format ? format->pattern : shapes[shape].pattern));
    LiteralList codes = {0};
    for (size_t index = 0; index < format->value_count; index++)
        LIST_PUSH(sql->arena, &codes, (Literal){.kind = LITERAL_TEXT, .text = format->values[index]});
    return sql_and(sql, cell->is_misfit ? cell->is_present : NULL, cell_is_listed(sql, cell, codes));
}
