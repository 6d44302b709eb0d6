#include "base/words.h"

#include "base/suggest.h"

#include <string.h>
#include <strings.h>

static bool contain(const char *words, const char *word, int (*compare)(const char *, const char *, size_t)) {
    if (!words || !word)
        return false;
    size_t length = strlen(word);
    for (const char *at = words; *at; at += *at == ' ') {
        const char *end = strchrnul(at, ' ');
        if ((size_t)(end - at) == length && compare(at, word, length) == 0)
            return true;
        at = end;
    }
    return false;
}

bool words_contain(const char *words, const char *word) {
    return contain(words, word, strncmp);
}

bool words_contain_any_case(const char *words, const char *word) {
    return contain(words, word, strncasecmp);
}

StringList words_split(Arena *arena, const char *words) {
    StringList list = {0};
    for (const char *at = words; at && *at; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        LIST_PUSH(arena, &list, text_slice(arena, at, length));
        at += length;
    }
    return list;
}

const char *words_suggest(Arena *arena, const char *words, const char *typed) {
    Arena *scratch = arena_child(arena);
    StringList known = words_split(scratch, words);
    const char *nearest = text_copy(arena, suggest(typed, known.items, known.count));
    arena_free(scratch);
    return nearest;
}
