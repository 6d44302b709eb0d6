#include "sql/user_sql.h"

#include <ctype.h>
#include <string.h>

typedef enum TokenKind { TOKEN_OTHER, TOKEN_WORD, TOKEN_NAME, TOKEN_STRING, TOKEN_COMMENT } TokenKind;

typedef struct Token {
    TokenKind kind;
    size_t length;
} Token;

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || (unsigned char)character >= 0x80;
}

static size_t quoted_length(const char *text, bool backslash_escapes) {
    size_t at = 1;
    while (text[at] && (text[at] != *text || text[at + 1] == *text))
        at += (text[at] == *text || (backslash_escapes && text[at] == '\\' && text[at + 1])) ? 2 : 1;
    return at + (text[at] != '\0');
}

static size_t length_through(const char *text, const char *closing) {
    const char *end = strstr(text + 2, closing);
    return end ? (size_t)(end - text) + strlen(closing) : strlen(text);
}

static Token next_token(const char *text) {
    if (*text == '\'' || *text == '"')
        return (Token){*text == '"' ? TOKEN_NAME : TOKEN_STRING, quoted_length(text, false)};
    if ((*text == 'e' || *text == 'E') && text[1] == '\'')
        return (Token){TOKEN_STRING, 1 + quoted_length(text + 1, true)};
    if (text_starts_with(text, "$$"))
        return (Token){TOKEN_STRING, length_through(text, "$$")};
    if (text_starts_with(text, "--"))
        return (Token){TOKEN_COMMENT, strcspn(text, "\r\n")};
    if (text_starts_with(text, "/*"))
        return (Token){TOKEN_COMMENT, length_through(text, "*/")};
    size_t length = 0;
    while (is_word_character(text[length]))
        length++;
    return length ? (Token){TOKEN_WORD, length} : (Token){TOKEN_OTHER, 1};
}

const char *user_sql_bare(Arena *arena, const char *text) {
    Buffer bare = {.arena = arena};
    for (Token token; *text; text += token.length) {
        token = next_token(text);
        if (token.kind == TOKEN_COMMENT)
            buffer_add_char(&bare, ' ');
        else
            buffer_add_bytes(&bare, text, token.length);
    }
    size_t length = bare.length;
    while (length && strchr("; \t\r\n", bare.bytes[length - 1]))
        length--;
    return text_trim(arena, text_slice(arena, bare.bytes, length));
}

const char *user_sql_enclosed(Arena *arena, const char *text) {
    return text ? text_format(arena, "(%s)", user_sql_bare(arena, text)) : NULL;
}

/* Authors write {model}, ${model} and "{model}"; the name is quoted here, unless it stands alone in a string. */
static const char *fill_one(const Sql *sql, const char *text, const char *placeholder, const char *name,
                            const char *as_sql) {
    static const char *const quotes[] = {"'", "\"", "`", ""};
    for (size_t index = 0; index < COUNT_OF(quotes) * 2; index++) {
        const char *quote = quotes[index / 2];
        const char *written = text_format(sql->arena, "%s%s{%s}%s", quote, index % 2 ? "" : "$", placeholder, quote);
        if (strstr(text, written))
            text = text_replace(sql->arena, text, written, *quote == '\'' ? sql_string(sql, name) : as_sql);
    }
    return text;
}

const char *user_sql_fill(const Sql *sql, const char *text, const char *table, const char *column) {
    const char *schema = sql->dialect->default_schema, *catalog = sql->dialect->default_catalog;
    const struct {
        const char *placeholder, *name;
    } names[] = {{"object", table},   {"model", table},     {"table", table},     {"schema", schema},
                 {"dataset", schema}, {"project", catalog}, {"catalog", catalog}, {"database", catalog}};
    static const char *const column_placeholders[] = {"property", "field", "column"};
    for (size_t index = 0; index < COUNT_OF(names); index++)
        text = fill_one(sql, text, names[index].placeholder, names[index].name, sql_name(sql, names[index].name));
    for (size_t index = 0; column && index < COUNT_OF(column_placeholders); index++)
        text = fill_one(sql, text, column_placeholders[index], column, column);
    return text;
}

StringList user_sql_names(Arena *arena, const char *text) {
    StringList names = {0};
    for (Token token; *text; text += token.length) {
        token = next_token(text);
        if (token.kind == TOKEN_WORD)
            LIST_PUSH(arena, &names, text_lower(arena, text_slice(arena, text, token.length)));
        if (token.kind == TOKEN_NAME && token.length >= 2) {
            const char *name = text_replace(arena, text_slice(arena, text + 1, token.length - 2), "\"\"", "\"");
            LIST_PUSH(arena, &names, text_lower(arena, name));
        }
    }
    return names;
}
