#include "source/marks.h"

#include <endian.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#define VECTOR_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif

/* These are compiled twice, into a vector and a portable caller, which differ in their Finder. */
#define TEMPLATE static inline __attribute__((always_inline))

/* A bit for each of 64 bytes that equals `wanted`. */
typedef uint64_t Finder(const char *bytes, char wanted);

/* Deeper than any text can bring back to zero, so that nothing after an array's end is marked. */
#define PAST_THE_ARRAY (UINT64_C(1) << 62)

static inline uint64_t find_portably(const char *bytes, char wanted) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7F, ones = 0x0101010101010101, gather = 0x0102040810204080;
    uint64_t found = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < 64; at += 8) {
        uint64_t word;
        memcpy(&word, bytes + at, sizeof word);
        word = le64toh(word) ^ (ones * (unsigned char)wanted);
        uint64_t zero_bytes = ~(((word & low_bits) + low_bits) | word | low_bits);
        found |= ((zero_bytes >> 7) * gather >> 56) << at;
    }
    return found;
}

/* Sets the bits from each odd quote up to, but not including, the next. */
TEMPLATE uint64_t between_quotes(uint64_t quotes) {
#pragma GCC unroll 6
    for (int shift = 1; shift < 64; shift *= 2)
        quotes ^= quotes << shift;
    return quotes;
}

TEMPLATE uint64_t find_line_ends(MarkState *state, Finder *find, const char *bytes) {
    uint64_t feeds = find(bytes, '\n'), returns = find(bytes, '\r');
    state->line_ends += (uint64_t)__builtin_popcountll(returns | (feeds & ~(returns << 1 | state->after_return)));
    state->after_return = returns >> 63;
    return feeds | returns;
}

/* A quote opens only at the start of a cell, or right after a closing quote, which is how a doubled one reads. Any
 * other is plain text, so it is dropped and the rest are paired again. */
TEMPLATE uint64_t find_quoted_text(MarkState *state, uint64_t quotes, uint64_t bounds, size_t offset) {
    uint64_t starts = bounds << 1 | (state->after_content ^ 1), inside;
    for (;;) {
        inside = between_quotes(quotes) ^ state->inside;
        uint64_t literal = quotes & inside & ~(starts | quotes << 1 | state->after_closing_quote);
        if (!literal)
            break;
        quotes ^= literal & -literal;
    }
    uint64_t closing = quotes & ~inside, after_closing = closing << 1 | state->after_closing_quote;
    uint64_t opening = quotes & inside & ~after_closing;
    if (opening)
        state->opening_quote = offset + 63 - (size_t)__builtin_clzll(opening);
    state->quoted |= opening != 0;
    state->doubled |= (after_closing & quotes) != 0;
    state->overflowed |= (after_closing & ~(quotes | bounds)) != 0;
    state->after_closing_quote = closing >> 63;
    state->inside = -(inside >> 63);
    return inside;
}

TEMPLATE MarkWord mark_csv(MarkState *state, Finder *find, const char *bytes, size_t offset, char delimiter) {
    uint64_t line_ends = find_line_ends(state, find, bytes + offset);
    uint64_t bounds = line_ends | find(bytes + offset, delimiter), quotes = find(bytes + offset, '"');
    if (quotes | state->inside | state->after_closing_quote)
        bounds &= ~find_quoted_text(state, quotes, bounds, offset);
    state->after_content = ~bounds >> 63;
    return (MarkWord){bounds, bounds & line_ends};
}

TEMPLATE uint64_t find_json_strings(MarkState *state, Finder *find, const char *bytes) {
    uint64_t escaped = state->after_backslash, backslashes = find(bytes, '\\') & ~escaped;
    for (state->after_backslash = 0; backslashes;) {
        uint64_t first = backslashes & -backslashes;
        escaped |= first << 1;
        state->after_backslash = first >> 63;
        backslashes &= ~(first | first << 1);
    }
    uint64_t inside = between_quotes(find(bytes, '"') & ~escaped) ^ state->inside;
    state->inside = -(inside >> 63);
    return inside;
}

TEMPLATE uint64_t mark_json_values(MarkState *state, Finder *find, const char *bytes, size_t offset, bool array) {
    const char *text = bytes + offset;
    uint64_t line_ends = find_line_ends(state, find, text), outside = ~find_json_strings(state, find, text);
    uint64_t separators = (array ? find(text, ',') : line_ends) & outside, ends = 0;
    uint64_t opening = find(text, '{') | find(text, '[');
    for (uint64_t left = (opening | find(text, '}') | find(text, ']')) & outside; left; left &= left - 1) {
        uint64_t bracket = left & -left;
        ends |= state->depth ? 0 : separators & (bracket - 1);
        separators &= ~(bracket - 1);
        if (bracket & opening) {
            state->depth++;
        } else if (array && !state->depth && text[__builtin_ctzll(left)] == ']') {
            state->array_end = offset + (size_t)__builtin_ctzll(left) + 1;
            state->depth = PAST_THE_ARRAY;
        } else {
            state->depth -= state->depth > 0;
            ends |= array || state->depth ? 0 : bracket;
        }
    }
    return ends | (state->depth ? 0 : separators);
}

TEMPLATE void mark_words(MarkWord *words, MarkState *shared, Finder *find, const Notation *notation, const char *bytes,
                         size_t from, size_t to) {
    MarkState state = *shared;
    const Notation local = *notation;
    for (size_t index = from; index < to && local.syntax == SYNTAX_CSV; index++)
        words[index] = mark_csv(&state, find, bytes, index * 64, local.delimiter);
    for (size_t index = from; index < to && local.syntax != SYNTAX_CSV; index++) {
        uint64_t ends = local.syntax == SYNTAX_JSON_LINES
                            ? find_line_ends(&state, find, bytes + index * 64)
                            : mark_json_values(&state, find, bytes, index * 64, local.syntax == SYNTAX_JSON_ARRAY);
        words[index] = (MarkWord){ends, ends};
    }
    *shared = state;
}

/* It writes more than there are, to be overwritten, which is faster than a loop whose end cannot be predicted. */
TEMPLATE void list_word(uint32_t **next_offset, uint32_t **next_record, uint32_t *offsets, MarkWord word,
                        uint32_t base) {
    uint32_t listed = (uint32_t)(*next_offset - offsets);
    uint64_t records = word.records;
    do {
        **next_record = listed + (uint32_t)__builtin_popcountll(word.cells & ~records & (records - 1));
        *next_record += records != 0;
        records &= records - 1;
    } while (records);
    *next_offset += __builtin_popcountll(word.cells);

    /* Volatile keeps the compiler from gathering the eight into a vector, which costs more than it saves. */
    volatile uint32_t *out = offsets + listed;
    for (uint64_t left = word.cells; left; out += 8) {
#pragma GCC unroll 8
        for (int slot = 0; slot < 8; slot++, left &= left - 1)
            out[slot] = base + (uint32_t)__builtin_ctzll(left | UINT64_C(1) << 63);
    }
}

TEMPLATE bool list_words(MarkList *list, const MarkWord *words, size_t limit) {
    size_t last = limit / 64, cells = 0, records = 0;
    for (size_t index = 0; index <= last; index++) {
        cells += (size_t)__builtin_popcountll(words[index].cells);
        records += (size_t)__builtin_popcountll(words[index].records);
    }
    if (!space_reserve(&list->offset_space, (cells + 9) * sizeof(uint32_t)) ||
        !space_reserve(&list->record_space, (records + 1) * sizeof(uint32_t)))
        return false;
    uint32_t *offsets = list->offsets = list->offset_space.items, *next_offset = offsets + 1;
    uint32_t *next_record = list->record_ends = list->record_space.items;
    offsets[0] = UINT32_MAX;
    for (size_t index = 0; index < last; index++)
        list_word(&next_offset, &next_record, offsets, words[index], (uint32_t)index * 64);
    uint64_t kept = (UINT64_C(1) << limit % 64) - 1;
    list_word(&next_offset, &next_record, offsets, (MarkWord){words[last].cells & kept, words[last].records & kept},
              (uint32_t)last * 64);
    list->record_count = (size_t)(next_record - list->record_ends);
    return true;
}

typedef struct Routines {
    void (*mark)(MarkWord *words, MarkState *state, const Notation *notation, const char *bytes, size_t from,
                 size_t to);
    bool (*list)(MarkList *list, const MarkWord *words, size_t limit);
} Routines;

static void mark_portably(MarkWord *words, MarkState *state, const Notation *notation, const char *bytes, size_t from,
                          size_t to) {
    mark_words(words, state, find_portably, notation, bytes, from, to);
}

static bool list_portably(MarkList *list, const MarkWord *words, size_t limit) {
    return list_words(list, words, limit);
}

#ifdef VECTOR_TARGET
VECTOR_TARGET static inline uint64_t find_with_vectors(const char *bytes, char wanted) {
    __m256i pattern = _mm256_set1_epi8(wanted);
    __m256i low = _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)bytes), pattern);
    __m256i high = _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)bytes + 1), pattern);
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32;
}

VECTOR_TARGET static void mark_with_vectors(MarkWord *words, MarkState *state, const Notation *notation,
                                            const char *bytes, size_t from, size_t to) {
    mark_words(words, state, find_with_vectors, notation, bytes, from, to);
}

VECTOR_TARGET static bool list_with_vectors(MarkList *list, const MarkWord *words, size_t limit) {
    return list_words(list, words, limit);
}
#endif

static Routines routines_for(const Notation *notation __attribute__((unused))) {
#ifdef VECTOR_TARGET
    if (!notation->portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return (Routines){mark_with_vectors, list_with_vectors};
#endif
    return (Routines){mark_portably, list_portably};
}

void marks_restart(Marks *marks) {
    *marks = (Marks){.words = marks->words};
}

bool marks_extend(Marks *marks, const Notation *notation, const char *bytes, size_t length) {
    size_t whole_words = length / 64;
    if (!space_reserve(&marks->words, (whole_words + 2) * sizeof(MarkWord)))
        return false;
    MarkWord *words = marks->words.items;
    Routines routines = routines_for(notation);
    routines.mark(words, &marks->after_whole_words, notation, bytes, marks->whole_words, whole_words);
    marks->whole_words = whole_words;
    marks->state = marks->after_whole_words;
    routines.mark(words, &marks->state, notation, bytes, whole_words, whole_words + 1);
    words[whole_words + 1] = (MarkWord){0};
    return true;
}

void marks_add_record_end(Marks *marks, size_t offset) {
    MarkWord *word = (MarkWord *)marks->words.items + offset / 64;
    word->cells |= UINT64_C(1) << offset % 64;
    word->records |= UINT64_C(1) << offset % 64;
}

size_t marks_last_record_end(const Marks *marks, size_t from, size_t limit) {
    const MarkWord *words = marks->words.items;
    uint64_t kept = (UINT64_C(1) << limit % 64) - 1;
    for (size_t after = limit / 64 + 1; after > from / 64; after--, kept = UINT64_MAX) {
        uint64_t ends = words[after - 1].records & kept;
        size_t end = ends ? after * 64 - (size_t)__builtin_clzll(ends) : 0;
        if (end)
            return end > from ? end : 0;
    }
    return 0;
}

bool marks_list(MarkList *list, const Marks *marks, const Notation *notation, size_t limit) {
    return routines_for(notation).list(list, marks->words.items, limit);
}

void mark_list_release(MarkList *list) {
    free(list->offset_space.items);
    free(list->record_space.items);
}

uint64_t count_line_ends(const char *bytes, size_t length) {
    uint64_t count = 0;
    for (size_t at = 0; at < length; at++)
        count += bytes[at] == '\r' || (bytes[at] == '\n' && (at == 0 || bytes[at - 1] != '\r'));
    return count;
}
