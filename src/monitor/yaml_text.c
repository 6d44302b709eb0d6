#include "monitor/yaml_text.h"

#include "base/words.h"
#include "source/json_parser.h"

#include <ctype.h>
#include <string.h>

static const char plain_characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_./-";
/* YAML 1.1 reads these as booleans or null. */
static const char reserved_words[] = "true false yes no y n on off null";

/* Controls, the line ends of Unicode, and what libyaml refuses. */
static bool needs_escape(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029 || code == 0xFEFF ||
           code == 0xFFFE || code == 0xFFFF;
}

static void add_escaped(Buffer *out, const char *text, const char *also_escaped) {
    for (size_t left = strlen(text), length; left; text += length, left -= length) {
        unsigned char first = (unsigned char)*text;
        length = 1U + (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
        /* Only a file's name can be other than UTF-8. */
        bool sound = length <= left && utf8_is_valid(text, length);
        length = sound ? length : 1;
        uint32_t code = length == 1 ? first : first & (0xFFU >> (length + 1));
        for (size_t index = 1; index < length; index++)
            code = code << 6 | ((unsigned char)text[index] & 0x3FU);
        if (!sound || needs_escape(code)) {
            buffer_format(out, "\\u%04X", code);
            continue;
        }
        if (strchr(also_escaped, *text))
            buffer_add_char(out, '\\');
        buffer_add_bytes(out, text, length);
    }
}

const char *yaml_scalar(Arena *arena, const char *text) {
    bool starts_plainly = isalpha((unsigned char)*text) || *text == '/' || text_starts_with(text, "../");
    if (starts_plainly && !text[strspn(text, plain_characters)] && !words_contain_any_case(reserved_words, text))
        return text;
    Buffer quoted = {.arena = arena};
    buffer_add_char(&quoted, '"');
    add_escaped(&quoted, text, "\"\\");
    buffer_add_char(&quoted, '"');
    return buffer_text(&quoted);
}

const char *yaml_comment(Arena *arena, const char *text) {
    Buffer comment = {.arena = arena};
    add_escaped(&comment, text, "");
    return buffer_text(&comment);
}
