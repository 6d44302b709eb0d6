#include "monitor/names.h"

#include "base/words.h"

#include <ctype.h>
#include <string.h>

static const char *const vocabularies[] = {
    [HINT_IDENTIFIER] = "id uuid guid key pk sk number no nr num ref reference code sku hash isbn serial",
    [HINT_CODE] = "zip zipcode postcode postal phone telephone mobile tel fax msisdn ssn iban isbn ean upc gtin pin",
    [HINT_CATEGORY] = "status state type kind category class tier level priority severity stage phase channel method "
                      "mode plan segment role currency ccy unit grade size platform environment env result outcome "
                      "direction side flag department region os browser color colour species genre format language "
                      "locale medium source protocol action condition industry sector continent division shift weather",
    [HINT_OPEN_SET] = "id uuid guid key name title description comment note message text body subject summary label "
                      "tag version release build revision batch run file filename path url uri host hostname server "
                      "date day month year week quarter period time timestamp city town country product item sku "
                      "model brand store shop company vendor supplier merchant campaign coupon promo sensor device "
                      "station symbol ticker by hash token session memo remark narrative season village district",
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
    [HINT_OPTIONAL] =
        "note comment remark middle optional reason description memo coupon promo voucher referrer fax suffix",
};

/* The same in German, Dutch, the Nordic and the Romance languages. No word here means something else in English. */
static const char *const translations[COUNT_OF(vocabularies)] = {
    [HINT_IDENTIFIER] = "numero número numéro codigo código codice",
    [HINT_CODE] = "plz cep cpf dni telefono teléfono téléphone telefone telefoon",
    [HINT_CATEGORY] = "estado estatus statut stato état tipo typ categoria categoría catégorie moneda moeda devise "
                      "valuta währung waehrung kanal canal zahlart zahlungsart einheit",
    [HINT_OPEN_SET] = "nombre nome nom ort stadt ciudad cidade ville città stad plaats monat mes mois mese maand "
                      "producto produkt produit produto artikel kommentar comentario bemerkung",
    [HINT_MEASURE] = "precio prix prezzo preço importe montant importo monto saldo temperatur temperatura température",
    [HINT_UNSIGNED] = "precio prix prezzo preço importe montant importo monto cantidad quantité quantità quantidade",
    [HINT_SIGNED] = "saldo solde temperatur temperatura température",
    [HINT_PERSON] = "kunde kunden klant cliente usuario utilisateur benutzer mitarbeiter empleado vendedor",
    [HINT_PERSONAL] = "vorname nachname familienname voornaam achternaam fornavn etternavn efternavn förnamn efternamn "
                      "prénom prenom apellido cognome sobrenome telefono teléfono téléphone telefone telefoon correo "
                      "courriel dirección direccion indirizzo endereço anschrift plz cep cpf dni geburtsdatum "
                      "geburtstag geboortedatum naissance nacimiento nascimento nascita geschlecht geslacht sexo sexe "
                      "sesso gehalt salario salaire",
};

/* For languages that write a compound as one word, whose end says what it is: Kundennummer. */
static const char *const endings[COUNT_OF(vocabularies)] = {
    [HINT_IDENTIFIER] = "nummer",
    [HINT_CODE] = "telefon telefonnummer postleitzahl postnummer",
    [HINT_CATEGORY] = "status kategorie",
    [HINT_OPEN_SET] = "name naam navn namn",
    [HINT_MEASURE] = "betrag preis bedrag prijs beløp belopp",
    [HINT_UNSIGNED] = "betrag preis bedrag prijs beløp belopp menge anzahl aantal antall",
    [HINT_PERSONAL] = "telefon telefonnummer adresse adres straße strasse postleitzahl postnummer personnummer",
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

static bool has_ending(const char *word, const char *vocabulary) {
    for (const char *rest = word; *rest; rest++)
        if (words_contain(vocabulary, rest))
            return true;
    return false;
}

static bool word_hints(const char *word, Hint hint) {
    return word_among(word, vocabularies[hint]) || word_among(word, translations[hint]) ||
           has_ending(word, endings[hint]);
}

bool name_hints(StringList words, Hint hint) {
    LIST_EACH (word, words)
        if (word_hints(*word, hint))
            return true;
    return false;
}

bool name_ends_as(StringList words, Hint hint) {
    return words.count && word_hints(words.items[words.count - 1], hint);
}
