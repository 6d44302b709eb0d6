#include "sql/sql.h"

static const char *quoted(const Sql *sql, const char *text, const char *quote) {
    const char *doubled = text_format(sql->arena, "%s%s", quote, quote);
    return text_format(sql->arena, "%s%s%s", quote, text_replace(sql->arena, text, quote, doubled), quote);
}

const char *sql_name(const Sql *sql, const char *name) {
    return quoted(sql, name, sql->dialect->name_quote);
}

const char *sql_string(const Sql *sql, const char *text) {
    return quoted(sql, text, "'");
}

const char *sql_strings(const Sql *sql, StringList texts) {
    StringList literals = {0};
    LIST_EACH (text, texts)
        LIST_PUSH(sql->arena, &literals, sql_string(sql, *text));
    return text_join(sql->arena, literals, ", ");
}

const char *sql_form_with(const Sql *sql, SqlForm form, const char *const arguments[4]) {
    const Dialect *dialect = sql->dialect;
    const char *template = sql->kernels && dialect->kernels[form] ? dialect->kernels[form] : dialect->forms[form];
    Buffer filled = {.arena = sql->arena};
    for (const char *at = template; *at; at++) {
        if (*at == '$' && at[1] >= '1' && at[1] <= '4')
            buffer_add(&filled, arguments[*++at - '1']);
        else
            buffer_add_char(&filled, *at);
    }
    return buffer_text(&filled);
}

static const char *joined(const Sql *sql, const char *left, const char *word, const char *right) {
    if (!left || !right)
        return left ? left : right;
    return text_format(sql->arena, "(%s %s %s)", left, word, right);
}

const char *sql_and(const Sql *sql, const char *left, const char *right) {
    return joined(sql, left, "AND", right);
}

const char *sql_or(const Sql *sql, const char *left, const char *right) {
    return joined(sql, left, "OR", right);
}

const char *sql_any_of(const Sql *sql, StringList conditions) {
    if (conditions.count < 2)
        return conditions.count ? conditions.items[0] : NULL;
    return text_format(sql->arena, "(%s)", text_join(sql->arena, conditions, " OR "));
}

const char *sql_not_true(const Sql *sql, const char *condition) {
    return condition ? text_format(sql->arena, "(%s) IS NOT TRUE", condition) : NULL;
}

const char *sql_when(const Sql *sql, const char *condition, const char *value) {
    return condition ? text_format(sql->arena, "CASE WHEN %s THEN %s END", condition, value) : value;
}

const char *sql_where(const Sql *sql, const char *condition) {
    return condition ? text_format(sql->arena, " WHERE %s", condition) : "";
}
