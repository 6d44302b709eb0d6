#include "monitor/names.h"

#include "base/words.h"

#include <ctype.h>
#include <string.h>

static const char *const vocabularies[] = {
    [HINT_IDENTIFIER] = "id uuid guid key pk sk number no nr num ref reference code sku hash isbn serial",
    [HINT_CODE] = "zip zipcode postcode postal phone telephone mobile tel fax msisdn ssn iban isbn ean upc gtin pin",
    [HINT_CATEGORY] = "status state type kind category class tier level priority severity stage phase channel method "
                      "mode plan segment role currency ccy unit grade size platform environment env result outcome "
                      "direction side flag department region",
    [HINT_OPEN_SET] = "id uuid guid key name title description comment note message text body subject summary label "
                      "tag version release build revision batch run file filename path url uri host hostname server "
                      "date day month year week quarter period time timestamp city town country product item sku "
                      "model brand store shop company vendor supplier merchant campaign coupon promo sensor device "
                      "station symbol ticker by hash token session",
    [HINT_MEASURE] = "amount price cost total subtotal fee tax revenue balance discount rate ratio percent pct weight "
                     "height temperature temp distance salary value score latitude longitude lat lon lng",
    [HINT_UNSIGNED] = "amount price cost total subtotal fee tax quantity qty count age duration weight height length "
                      "width distance size byte salary stock volume population",
    [HINT_SIGNED] = "balance delta change diff difference profit loss margin net growth offset temperature temp "
                    "celsius fahrenheit adjustment return pnl gain delay variance deviation error residual "
                    "elevation altitude sentiment latitude longitude lat lon lng x y z",
    [HINT_FLAG] = "is has flag enabled active deleted",
    [HINT_PERSON] = "person people user customer client employee staff patient student member contact author owner "
                    "manager agent assignee reporter driver passenger guest buyer seller sender recipient doctor "
                    "physician teacher rep salesperson cashier operator reviewer holder cardholder applicant "
                    "subscriber lead candidate who by",
    [HINT_PERSONAL] = "email mail phone telephone mobile tel fax msisdn ssn nino passport iban dob birth birthday "
                      "birthdate born surname forename firstname lastname fullname fname lname username nickname "
                      "gender sex ethnicity race religion nationality marital salary income address addr "
                      "street zip zipcode postcode postal ip password passwd diagnosis mrn cvv",
    [HINT_ABOUT] = "is has count type status verified valid opt optin consent sent opened at id rate enabled",
    [HINT_OPTIONAL] = "note comment remark middle optional reason description",
};

static bool starts_word(const char *name, const char *at) {
    return at > name && isupper((unsigned char)*at) &&
           (islower((unsigned char)at[-1]) || (islower((unsigned char)at[1]) && at[1] != 's'));
}

static bool is_letter(char character) {
    return isalpha((unsigned char)character) || !isascii(character);
}

StringList name_words(Arena *arena, const char *name) {
    StringList words = {0};
    for (const char *at = name; at && *at;) {
        const char *start = at++;
        if (!is_letter(*start))
            continue;
        while (is_letter(*at) && !starts_word(name, at))
            at++;
        LIST_PUSH(arena, &words, text_lower(arena, text_slice(arena, start, (size_t)(at - start))));
    }
    return words;
}

bool word_among(const char *word, const char *vocabulary) {
    char singular[32] = "";
    size_t length = strlen(word);
    if (length > 2 && length <= sizeof singular && word[length - 1] == 's')
        memcpy(singular, word, length - 1);
    return words_contain(vocabulary, word) || (*singular && words_contain(vocabulary, singular));
}

bool name_has_word(StringList words, const char *vocabulary) {
    LIST_EACH (word, words)
        if (word_among(*word, vocabulary))
            return true;
    return false;
}

bool name_hints(StringList words, Hint hint) {
    return name_has_word(words, vocabularies[hint]);
}

bool name_ends_as(StringList words, Hint hint) {
    return words.count && word_among(words.items[words.count - 1], vocabularies[hint]);
}
