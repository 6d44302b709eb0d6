/* The tokens of JSON that has no nesting and no escapes, taken straight from a block. Each stops at the zeros that
 * follow a block at the latest, and the caller checks that it has stayed within its record. */
#pragma once

#include "source/cells.h"
#include "source/json_parser.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* The first quote, backslash or control character. */
static inline const char *flat_string_end(const char *at) {
#ifdef __SSE2__
    for (;; at += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)at);
        __m128i controls = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(' ' - 1)), bytes);
        __m128i marks = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')) | _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\'));
        unsigned found = (unsigned)_mm_movemask_epi8(controls | marks);
        if (found)
            return at + __builtin_ctz(found);
    }
#else
    while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    return at;
#endif
}

static inline const char *flat_pass_space(const char *at) {
    while ((unsigned char)*at <= ' ' && is_white_space(*at))
        at++;
    return at;
}

static inline bool flat_take(const char **at, char wanted) {
    if (__builtin_expect(**at != wanted, 0) && *(*at = flat_pass_space(*at)) != wanted)
        return false;
    ++*at;
    return true;
}

/* SPELLED_UNREAD if what comes next is not such a value. */
static inline Spelling flat_take_value(Slice *text, const char **at) {
    bool string = flat_take(at, '"');
    const char *start = *at, *end;
    Spelling spelling = SPELLED_BOOLEAN;
    if (string) {
        end = flat_string_end(start);
        spelling = *end == '"' ? SPELLED_STRING : SPELLED_UNREAD;
    } else if (*start <= '9') {
        end = json_number_end(start);
        spelling = SPELLED_NUMBER;
    } else if (memcmp(start, "null", 4) == 0) {
        end = start + 4;
        spelling = SPELLED_NULL;
    } else {
        end = memcmp(start, "true", 4) == 0 ? start + 4 : memcmp(start, "false", 5) == 0 ? start + 5 : NULL;
    }
    if (!end)
        return SPELLED_UNREAD;
    *text = (Slice){start, (size_t)(end - start)};
    *at = end + string;
    return spelling;
}
