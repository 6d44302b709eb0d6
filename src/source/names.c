#include "source/internal.h"

#include <locale.h>
#include <wchar.h>
#include <wctype.h>

static const char *const spaces[] = {" ", "\t", "\r", "\n", "\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"};

/* The length of the space that the name starts with, or ends with; 0 if there is none. */
static size_t space_length(Slice name, bool at_end) {
    for (size_t index = 0; index < COUNT_OF(spaces); index++) {
        Slice space = slice_of(spaces[index]);
        if (name.length >= space.length &&
            slice_equal((Slice){name.text + (at_end ? name.length - space.length : 0), space.length}, space))
            return space.length;
    }
    return 0;
}

char *name_trimmed(Arena *arena, Slice name) {
    for (size_t length; (length = space_length(name, false));)
        name = (Slice){name.text + length, name.length - length};
    for (size_t length; (length = space_length(name, true));)
        name.length -= length;
    return text_slice(arena, name.text, name.length);
}

/* Letters beyond ASCII, by the C library's own tables rather than the process's locale. */
static char *lower_all_letters(Arena *arena, char *name) {
    size_t size = strlen(name) + 1;
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, size);
    char *lower = arena_alloc_array(arena, size, 2);
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!unicode)
        return name;
    locale_t previous = uselocale(unicode);
    bool decoded = mbstowcs(wide, name, size) != (size_t)-1;
    for (wchar_t *letter = wide; decoded && *letter; letter++)
        *letter = (wchar_t)towlower((wint_t)*letter);
    bool lowered = decoded && wcstombs(lower, wide, size * 2) < size * 2;
    uselocale(previous);
    freelocale(unicode);
    return lowered ? lower : name;
}

char *name_loosened(Arena *arena, const char *name) {
    char *loose = text_lower(arena, name_trimmed(arena, slice_of(name))), *write = loose;
    bool ascii = true;
    for (Slice rest = slice_of(loose); rest.length;) {
        size_t space = space_length(rest, false), passed = space ? space : 1;
        ascii &= space || (unsigned char)*rest.text < 0x80;
        if (!space || write[-1] != ' ')
            *write++ = (char)(space ? ' ' : *rest.text);
        rest = (Slice){rest.text + passed, rest.length - passed};
    }
    *write = '\0';
    return ascii ? loose : lower_all_letters(arena, loose);
}
