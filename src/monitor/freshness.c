/* Which column says how new the data is, and how old it may get. */
#include "monitor/proposer.h"

#include "base/calendar.h"

#include <string.h>

/* The best first. A name with none of these says too little about when its row arrived. */
static const char *const ranks[] = {
    "loaded ingested inserted synced received extracted etl",
    "updated modified changed geändert aktualisiert actualizado actualización modifié modification",
    "created event occurred recorded logged placed ordered order posted measured observed transaction timestamp ts "
    "erstellt zeitstempel creado creación créé création",
    "at on time date datetime day dt datum dato fecha data zeit",
};
static const char unrelated[] =
    "due expiry expires expiration end until valid next scheduled planned expected "
    "estimated deleted cancelled canceled closed hire hired founded release fällig vencimiento échéance";

enum { GAPS_ALLOWED = 4, LEAST_DAYS_FOR_DATES = 3 };

static bool read_instant(int64_t *out, const char *text) {
    Moment moment;
    if (!text || !calendar_parse(&moment, text, strlen(text)))
        return false;
    *out = moment.micros;
    return true;
}

static bool is_candidate(const Proposal *proposal) {
    const ColumnProfile *profile = proposal->profile;
    int64_t instant;
    return (proposal->kind == TYPE_DATE || proposal->kind == TYPE_TIMESTAMP) && !proposal->personal &&
           !name_has_word(proposal->words, unrelated) && profile->present * 2 > profile->places &&
           read_instant(&instant, profile->minimum) && read_instant(&instant, profile->maximum);
}

static const Proposal *choose_column(ProposalList columns) {
    for (size_t rank = 0; rank < COUNT_OF(ranks); rank++)
        LIST_EACH (column, columns)
            if (name_has_word((*column)->words, ranks[rank]) && is_candidate(*column))
                return *column;
    return NULL;
}

Freshness propose_freshness(Arena *arena, ProposalList columns, int64_t now) {
    const Proposal *column = choose_column(columns);
    int64_t oldest, newest;
    if (!column || !read_instant(&oldest, column->profile->minimum) || !read_instant(&newest, column->profile->maximum))
        return (Freshness){0};
    uint64_t distinct = column->profile->distinct;
    int64_t gap = distinct > 1 ? (newest - oldest) / (int64_t)(distinct - 1) : 0;
    int64_t days = gap * GAPS_ALLOWED / MICROS_PER_DAY + (column->kind == TYPE_DATE ? LEAST_DAYS_FOR_DATES : 1);
    int64_t age = now - newest;
    /* Data that is a day behind may always be. */
    days += age > days * MICROS_PER_DAY / 2 && age < (days + 1) * MICROS_PER_DAY * 3 / 4;
    bool holds = age >= 0 && age <= days * MICROS_PER_DAY * 3 / 4;
    const char *day = text_slice(arena, column->profile->maximum, strlen("2024-03-10"));
    const char *verdict = holds ? "" : age < 0 ? ", which is in the future" : ", so this data is not current";
    return (Freshness){column->profile->name, days, holds,
                       text_format(arena, "the newest value is from %s%s", day, verdict)};
}
