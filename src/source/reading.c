#include "source/reading.h"

#include "source/number.h"

/* Padded, to be loaded as words. False and true alternate, and the first two alone are inferred to be booleans. */
static const char boolean_words[][sizeof(uint64_t)] = {"false", "true", "0", "1", "f", "t", "n", "y", "no", "yes"};
enum { PLAIN_BOOLEAN_WORDS = 2 };

/* The word's index, in any case; past the last if it is none of them. */
static size_t find_boolean_word(Slice text) {
    size_t index = 0;
    if (text.length - 1 >= sizeof(uint64_t) - 1 || !text.text[text.length - 1])
        return COUNT_OF(boolean_words);
    uint64_t word = load_word(text.text) & ((UINT64_C(1) << 8 * text.length) - 1);
    word |= (word & 0x4040404040404040) >> 1;
    while (index < COUNT_OF(boolean_words) && word != load_word(boolean_words[index]))
        index++;
    return index;
}

static bool is_string(Spelling spelling) {
    return spelling == SPELLED_TEXT || spelling == SPELLED_STRING;
}

/* A CSV cell may be padded; a JSON string means just what it says. */
static Slice typed_text(const Cells *cells, size_t row) {
    Slice text = cells_slice(cells, row);
    return cells->spellings[row] == SPELLED_TEXT ? slice_trim(text) : text;
}

static bool is_plain_boolean(Spelling spelling, Slice text) {
    return spelling == SPELLED_BOOLEAN || (spelling == SPELLED_TEXT && find_boolean_word(text) < PLAIN_BOOLEAN_WORDS);
}

static void survey_cell(Seen *seen, Arena *arena, const Cells *cells, size_t row) {
    Spelling spelling = cells->spellings[row];
    Slice text = typed_text(cells, row);
    Moment moment;
    if (spelling == SPELLED_OBJECT || spelling == SPELLED_ARRAY)
        seen->sightings |= spelling == SPELLED_OBJECT ? SEEN_OBJECT : SEEN_ARRAY;
    else if (is_plain_boolean(spelling, text))
        seen->sightings |= SEEN_BOOLEAN;
    else if (is_string(spelling) && calendar_parse(&moment, text.text, text.length))
        seen->sightings |= moment.has_time ? SEEN_TIMESTAMP : SEEN_DATE;
    else if ((spelling != SPELLED_TEXT && spelling != SPELLED_NUMBER) ||
             !survey_number(seen, arena, text, spelling == SPELLED_TEXT ? cells->numbers : (NumberStyle){0}))
        seen->sightings |= SEEN_TEXT;
}

void survey_cells(Arena *arena, const Field *field, const Cells *cells) {
    Seen seen = {0};
    for (size_t row = 0; row < cells->count && !shape_is_text(field, seen); row++)
        if ((cells->spellings[row] & SPELLING_STATE_BITS) == CELL_PRESENT)
            survey_cell(&seen, arena, cells, row);
    shape_note(field, seen);
}

static void read_strings(Readout *reading, const Field *field, const Cells *cells) {
    const uint8_t *spellings = cells->spellings;
    uint8_t *states = reading->states;
    if (field->kind != TYPE_STRING || field->lenient)
        return;
    /* Eight at a time, since all kinds of JSON but the string have one of these bits. */
    const uint64_t other_kinds = 0x0101010101010101 * (SPELLED_NUMBER | SPELLED_OBJECT);
    size_t row = 0, count = cells->count;
    while (row + 8 <= count && !(load_word((const char *)spellings + row) & other_kinds))
        row += 8;
    for (; row < count; row++)
        if (spellings[row] > SPELLED_STRING)
            states[row] = CELL_MISFIT;
}

static void read_booleans(Readout *reading, const Field *field, const Cells *cells) {
    bool *values = reading->values;
    for (size_t row = 0; row < cells->count; row++) {
        if (reading->states[row] != CELL_PRESENT)
            continue;
        Spelling spelling = cells->spellings[row];
        Slice text = typed_text(cells, row);
        bool allowed = field->kind == TYPE_UNDECLARED ? is_plain_boolean(spelling, text)
                                                      : spelling == SPELLED_TEXT || spelling == SPELLED_BOOLEAN ||
                                                            (spelling == SPELLED_STRING && field->lenient);
        size_t word = find_boolean_word(text);
        values[row] = word % 2;
        if (!allowed || word == COUNT_OF(boolean_words))
            reading->states[row] = CELL_MISFIT;
    }
}

static bool parse_moment(Moment *moment, const Field *field, Slice text) {
    if (field->time_pattern && field->kind != TYPE_UNDECLARED)
        return time_pattern_parse(moment, field->time_pattern, text.text, text.length);
    if (field->storage == STORAGE_TIME)
        return calendar_parse_time(moment, text.text, text.length);
    return calendar_parse(moment, text.text, text.length) && (field->storage == STORAGE_TIMESTAMP || !moment->has_time);
}

/* The day that was read last, since rows mostly come in order of time. */
typedef struct LastDay {
    char text[sizeof "2024-03-10" - 1];
    int64_t start;
} LastDay;

/* The usual spelling, "2024-03-10 12:00:00", perhaps with T and Z. Whatever it refuses may still be a timestamp. */
static inline bool parse_usual_timestamp(Moment *moment, LastDay *day, Slice text) {
    enum { LENGTH = sizeof "2024-03-10 12:00:00" - 1, TIME_AT = sizeof day->text + 1 };
    bool zoned = text.length == LENGTH + 1 && text.text[LENGTH] == 'Z';
    if (text.length - zoned != LENGTH || (text.text[TIME_AT - 1] != ' ' && text.text[TIME_AT - 1] != 'T'))
        return false;
    if (memcmp(day->text, text.text, sizeof day->text) != 0) {
        if (!calendar_parse(moment, text.text, sizeof day->text))
            return false;
        memcpy(day->text, text.text, sizeof day->text);
        day->start = moment->micros;
    }
    /* Each byte gains what takes it past 127 if it is above the highest that its place allows, as in 29:59:59. */
    uint64_t digits = load_word(text.text + TIME_AT) ^ load_word("00:00:00"), pairs = digits * 10 + (digits >> 8);
    if (((digits + 0x767A7F767A7F767D) | digits) & 0x8080808080808080 || (pairs & 0xFF) > 23)
        return false;
    int64_t seconds = (int64_t)((pairs & 0xFF) * 3600 + (pairs >> 24 & 0xFF) * 60 + (pairs >> 48 & 0xFF));
    *moment = (Moment){.micros = day->start + seconds * MICROS_PER_SECOND, .has_offset = zoned};
    return true;
}

static void read_moments(Readout *reading, const Field *field, const Cells *shared_cells) {
    const Cells cells = *shared_cells;
    const Readout out = *reading;
    const Storage storage = field->storage;
    const bool iso_timestamps = storage == STORAGE_TIMESTAMP && !field->time_pattern;
    LastDay day = {"1970-01-01", 0};
    for (size_t row = 0; row < cells.count; row++) {
        Moment moment;
        if (out.states[row] != CELL_PRESENT)
            continue;
        if (!is_string(cells.spellings[row]) ||
            !((iso_timestamps && parse_usual_timestamp(&moment, &day, cells_slice(&cells, row))) ||
              parse_moment(&moment, field, typed_text(shared_cells, row)))) {
            out.states[row] = CELL_MISFIT;
            continue;
        }
        if (storage == STORAGE_DATE) {
            int64_t as_written = moment.micros + moment.offset_minutes * MICROS_PER_MINUTE;
            ((int32_t *)out.values)[row] = (int32_t)(calendar_day_start(as_written) / MICROS_PER_DAY);
        } else {
            ((int64_t *)out.values)[row] =
                moment.micros - (storage == STORAGE_TIME ? calendar_day_start(moment.micros) : 0);
        }
        if (out.zoned)
            out.zoned[row] = moment.has_offset;
    }
}

/* Every cell fits an undeclared field: one that its storage refused shows that the storage is wrong. */
static void survey_misfits(Readout *reading, Arena *arena, const Field *field, const Cells *cells) {
    Seen seen = {0};
    for (size_t row = 0; row < cells->count; row++) {
        if (reading->states[row] != CELL_MISFIT)
            continue;
        survey_cell(&seen, arena, cells, row);
        reading->states[row] = CELL_PRESENT;
        reading->overflowed = true;
    }
    shape_note(field, seen);
}

static void copy_states(uint8_t *states, const uint8_t *spellings, size_t count) {
    size_t row = 0;
    for (uint64_t word; row + sizeof word <= count; row += sizeof word) {
        memcpy(&word, spellings + row, sizeof word);
        word &= 0x0101010101010101 * SPELLING_STATE_BITS;
        memcpy(states + row, &word, sizeof word);
    }
    for (; row < count; row++)
        states[row] = spellings[row] & SPELLING_STATE_BITS;
}

void read_cells(Readout *reading, Arena *arena, const Field *field, const Cells *cells) {
    copy_states(reading->states, cells->spellings, cells->count);
    reading->overflowed = false;
    switch (field->storage) {
    case STORAGE_INT64:
    case STORAGE_DECIMAL:
    case STORAGE_WIDE:
        read_numbers(reading, arena, field, cells);
        break;
    case STORAGE_BOOLEAN:
        read_booleans(reading, field, cells);
        break;
    case STORAGE_DATE:
    case STORAGE_TIME:
    case STORAGE_TIMESTAMP:
        read_moments(reading, field, cells);
        break;
    default:
        read_strings(reading, field, cells);
    }
    if (field->kind != TYPE_UNDECLARED || !field->infer)
        return;
    if (field->storage == STORAGE_TEXT)
        survey_cells(arena, field, cells);
    else
        survey_misfits(reading, arena, field, cells);
}

bool cell_fits(Arena *arena, const Field *field, const char *text, NumberStyle numbers) {
    FieldShape unheeded = {0};
    Field trial = *field;
    trial.shape = &unheeded;
    Cells cells = cells_new(arena, 1);
    cells.numbers = numbers;
    cells_fill(&cells, SPELLED_TEXT, padded_copy(arena, text, strlen(text)));
    uint8_t state = CELL_MISFIT;
    read_cells(&(Readout){.states = &state, .values = arena_alloc(arena, WIDEST_VALUE)}, arena, &trial, &cells);
    return state == CELL_PRESENT;
}
