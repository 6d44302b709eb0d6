#include "contract/named_format.h"

#include "base/words.h"

/* RE2 and PCRE2 must both take these patterns, so they use no lookaround. Each repeat is bounded, or ends at a
 * character that it cannot hold, so none backtracks far. */
#define LABEL "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
#define ATOM "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
#define HEX "[0-9A-Fa-f]"
#define OCTET "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
#define IPV4 OCTET "(?:\\." OCTET "){3}"
#define GROUP HEX "{1,4}"
#define GROUPS(count) "(?:" GROUP ":){" #count "}"
#define UP_TO(count) "(?:(?:" GROUP ":){0," #count "}" GROUP ")?::"
/* The forms of RFC 3986, by how many groups follow the "::". All but the last two end in 32 bits. */
#define IPV6_HEADS                                                                                                     \
    GROUPS(6)                                                                                                          \
    "|::" GROUPS(5) "|" UP_TO(0) GROUPS(4) "|" UP_TO(1) GROUPS(3) "|" UP_TO(2) GROUPS(2) "|" UP_TO(3)                  \
        GROUPS(1) "|" UP_TO(4)
#define IPV6 "(?:" IPV6_HEADS ")(?:" GROUP ":" GROUP "|" IPV4 ")|" UP_TO(5) GROUP "|" UP_TO(6)
#define URI_CHARACTERS "[A-Za-z0-9._~:/?@!$&'()*+,;=\\[\\]-]*"
#define URI_PART URI_CHARACTERS "(?:%" HEX "{2}" URI_CHARACTERS ")*"

static const char *const countries[] = {
#include "country_codes.inc"
};
static const char *const countries_alpha3[] = {
#include "country_codes_alpha3.inc"
};
static const char *const currencies[] = {
#include "currency_codes.inc"
};

#define CODES(list) .values = (list), .value_count = COUNT_OF(list)
#define RANGE(low, high) .minimum = (low), .maximum = (high)

static const struct {
    NamedFormat format;
    const char *other_spellings;
} formats[] = {
    {{"email", "an email address", .pattern = "^" ATOM "(?:\\." ATOM ")*@" LABEL "(?:\\." LABEL ")+$"},
     "e-mail email-address"},
    {{"uuid", "a UUID", .pattern = "^" HEX "{8}-" HEX "{4}-" HEX "{4}-" HEX "{4}-" HEX "{12}$"}, "guid"},
    {{"uri", "a URI", .pattern = "^[A-Za-z][A-Za-z0-9+.-]*:" URI_PART "(?:#" URI_PART ")?$"}, "url"},
    {{"hostname", "a host name", .pattern = "^" LABEL "(?:\\." LABEL ")*\\.?$"}, "host-name"},
    {{"ipv4", "an IPv4 address", .pattern = "^" IPV4 "$"}, "ip-v4"},
    {{"ipv6", "an IPv6 address", .pattern = "^(?:" IPV6 ")$"}, "ip-v6"},
    {{"country", "an ISO 3166-1 country code", CODES(countries)},
     "country-code country-alpha2 iso-3166 iso3166 iso-3166-1 iso3166-1 iso-3166-1-alpha-2 "
     "iso3166-1-alpha-2 iso-3166-alpha-2"},
    {{"country-alpha3", "a three-letter ISO 3166-1 country code", CODES(countries_alpha3)},
     "iso-3166-1-alpha-3 iso3166-1-alpha-3 iso-3166-alpha-3"},
    {{"currency", "an ISO 4217 currency code", CODES(currencies)}, "currency-code iso-4217 iso4217"},
    {{"i8", "an 8-bit integer", RANGE("-128", "127")}, "int8"},
    {{"i16", "a 16-bit integer", RANGE("-32768", "32767")}, "int16"},
    {{"i32", "a 32-bit integer", RANGE("-2147483648", "2147483647")}, "int32"},
    {{"i64", "a 64-bit integer", RANGE("-9223372036854775808", "9223372036854775807")}, "int64"},
    {{"i128", "a 128-bit integer",
      RANGE("-170141183460469231731687303715884105728", "170141183460469231731687303715884105727")},
     "int128"},
    {{"u8", "an unsigned 8-bit integer", RANGE("0", "255")}, "uint8"},
    {{"u16", "an unsigned 16-bit integer", RANGE("0", "65535")}, "uint16"},
    {{"u32", "an unsigned 32-bit integer", RANGE("0", "4294967295")}, "uint32"},
    {{"u64", "an unsigned 64-bit integer", RANGE("0", "18446744073709551615")}, "uint64"},
    {{"u128", "an unsigned 128-bit integer", RANGE("0", "340282366920938463463374607431768211455")}, "uint128"},
    {{"f32", "a 32-bit float", RANGE("-3.4028235e38", "3.4028235e38")}, "float32 float"},
    {{"f64", "a 64-bit float", RANGE("-1.7976931348623157e308", "1.7976931348623157e308")}, "float64 double"},
};

const NamedFormat *named_format_find(const char *name) {
    char hyphenated[32] = "";
    for (size_t at = 0; name[at]; at++) {
        if (at + 1 == sizeof hyphenated)
            return NULL;
        hyphenated[at] = name[at];
        if (name[at] == ' ' || name[at] == '_')
            hyphenated[at] = '-';
    }
    for (size_t index = 0; index < COUNT_OF(formats); index++)
        if (text_equal_any_case(formats[index].format.name, hyphenated) ||
            words_contain_any_case(formats[index].other_spellings, hyphenated))
            return &formats[index].format;
    return NULL;
}

StringList named_format_names(Arena *arena) {
    StringList names = {0};
    for (size_t index = 0; index < COUNT_OF(formats); index++)
        LIST_PUSH(arena, &names, formats[index].format.name);
    return names;
}
