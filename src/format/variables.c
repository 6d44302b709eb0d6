#include "format/variables.h"

#include "base/calendar.h"
#include "base/suggest.h"
#include "base/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Defaults may refer to other variables, so they can run in a circle or multiply. Each reference costs at least
 * REFERENCE_COST of a contract's budget. */
enum { DEEPEST_DEFAULT = 16, EXPANSION_BUDGET = 16 * 1024 * 1024, REFERENCE_COST = 64 };

/* These stand for names in SQL and in paths, and are filled in when data is checked. */
static const char placeholders[] = "object property model table field column schema dataset project catalog database";

typedef struct Expansion {
    Reader *reader;
    bool in_server;
    size_t depth;
    const char *problem, *help;
    bool for_run_time; /* The problem is only that no value has been given. */
} Expansion;

static const char *expand(Expansion *expansion, const char *text);

static const char *give_up(Expansion *expansion, const char *problem, const char *help) {
    expansion->problem = problem;
    expansion->help = help;
    return NULL;
}

static const char *no_value(Expansion *expansion, const char *name, const char *help) {
    expansion->for_run_time = true;
    return give_up(expansion, text_format(expansion->reader->arena, "variable %s has no value", name), help);
}

static const char *value_in(VariableList variables, const char *name) {
    const char *value = NULL;
    LIST_EACH (variable, variables)
        if (text_equal(variable->name, name))
            value = variable->value;
    return value;
}

static bool names_secret(const char *name) {
    static const char *const marks[] = {"pass", "pwd", "secret", "token", "key", "credential", "auth", "private"};
    for (size_t index = 0; index < COUNT_OF(marks); index++)
        if (strcasestr(name, marks[index]))
            return true;
    return false;
}

static const char *from_environment(Reader *reader, const char *name) {
    Contract *contract = reader->contract;
    const char *value = value_in(contract->environment, name);
    if (value || reader->options->sealed || reader->options->for_linting)
        return value;
    value = text_copy(reader->arena, getenv(name));
    if (value)
        LIST_PUSH(reader->arena, &contract->environment, (Variable){name, value});
    if (value && *value && names_secret(name))
        LIST_PUSH(reader->arena, &contract->secrets, value);
    return value;
}

static bool is_name(const char *text) {
    const char *at = text;
    while (isalnum((unsigned char)*at) || *at == '_')
        at++;
    return at > text && !*at && !isdigit((unsigned char)*text);
}

static const char *plain_value(Expansion *expansion, const char *inside, const char *written) {
    Reader *reader = expansion->reader;
    const char *fallback = strstr(inside, ":-");
    const char *name = fallback ? text_slice(reader->arena, inside, (size_t)(fallback - inside)) : inside;
    if (!is_name(name) || (!fallback && words_contain(placeholders, name)))
        return written;
    bool optional = reader->variable_syntax == VARIABLES_OPTIONAL && !expansion->in_server;
    const char *value = value_in(reader->options->variables, name);
    if (!value && !optional)
        value = from_environment(reader, name);
    if (fallback && (!value || !*value))
        return fallback + 2;
    if (value || optional)
        return value ? value : written;
    return no_value(expansion, name,
                    text_format(reader->arena, "give it with --set %s=VALUE or in the environment", name));
}

static const char *undeclared(Expansion *expansion, const char *name) {
    Reader *reader = expansion->reader;
    StringList names = {0};
    if (reader->declared_variables)
        LIST_EACH (entry, reader->declared_variables->entries)
            LIST_PUSH(reader->arena, &names, entry->key->text);
    const char *help = help_nearest(reader, suggest(name, names.items, names.count));
    return give_up(expansion, text_format(reader->arena, "variable %s is not declared", name),
                   help ? help : "declare it under \"variables\"");
}

static const char *declared_value(Expansion *expansion, const char *name) {
    Reader *reader = expansion->reader;
    const YamlNode *declaration = yaml_get(reader->declared_variables, name);
    if (!declaration)
        return undeclared(expansion, name);
    const char *value = value_in(reader->options->variables, name), *fallback = yaml_get_text(declaration, "default");
    if (value)
        return value;
    if (!fallback)
        return no_value(expansion, name, text_format(reader->arena, "give it with --set %s=VALUE", name));
    if (expansion->depth == DEEPEST_DEFAULT)
        return give_up(expansion, text_format(reader->arena, "the default of variable %s leads back to itself", name),
                       NULL);
    expansion->depth++;
    value = expand(expansion, fallback);
    expansion->depth--;
    return value;
}

static const char *soda_value(Expansion *expansion, const char *inside, const char *written) {
    static const char built_in[] = "soda.NOW soda.DATA_TIMESTAMP";
    Reader *reader = expansion->reader;
    if (text_starts_with(inside, "var."))
        return declared_value(expansion, inside + strlen("var."));
    if (text_starts_with(inside, "env.")) {
        const char *value = from_environment(reader, inside + strlen("env."));
        return value ? value : no_value(expansion, inside, "set it in the environment");
    }
    if (words_contain(built_in, inside))
        return calendar_format_iso(reader->arena, reader->options->now);
    bool lacks_prefix = yaml_entry(reader->declared_variables, inside) != NULL;
    if (!lacks_prefix && !text_starts_with(inside, "soda.") && !text_starts_with(inside, "vars."))
        return written;
    const char *help = lacks_prefix ? text_format(reader->arena, "write ${var.%s}", inside)
                                    : "write ${var.NAME}, ${env.NAME}, ${soda.NOW} or ${soda.DATA_TIMESTAMP}";
    return give_up(expansion, text_format(reader->arena, "there is no variable %s", written), help);
}

static const char *expand(Expansion *expansion, const char *text) {
    Reader *reader = expansion->reader;
    Buffer expanded = {.arena = reader->arena};
    for (const char *open, *close; (open = strstr(text, "${")) && (close = strchr(open, '}')); text = close + 1) {
        const char *written = text_slice(reader->arena, open, (size_t)(close - open) + 1);
        const char *inside = text_trim(reader->arena, text_slice(reader->arena, open + 2, (size_t)(close - open) - 2));
        const char *value =
            (reader->variable_syntax == VARIABLES_SODA ? soda_value : plain_value)(expansion, inside, written);
        if (!value)
            return NULL;
        reader->expanded_bytes += strlen(value) + REFERENCE_COST;
        if (reader->expanded_bytes > EXPANSION_BUDGET)
            return give_up(expansion, "variables expand to more than 16 MiB", NULL);
        buffer_add_bytes(&expanded, text, (size_t)(open - text));
        buffer_add(&expanded, value);
    }
    if (!expanded.bytes)
        return text;
    buffer_add(&expanded, text);
    return buffer_text(&expanded);
}

const char *variables_fill(Reader *reader, const YamlNode *scalar) {
    Expansion expansion = {.reader = reader};
    const char *text = expand(&expansion, scalar->text);
    if (!text && !(expansion.for_run_time && reader->options->for_linting))
        REJECT(reader, "unresolved-variable", scalar->span, expansion.help, "%s", expansion.problem);
    return text;
}

const char *variables_fill_server(Reader *reader, const char *text, const char **unresolved) {
    Expansion expansion = {.reader = reader, .in_server = true};
    const char *filled = text ? expand(&expansion, text) : NULL;
    if (expansion.problem && !*unresolved)
        *unresolved = expansion.help ? text_format(reader->arena, "%s; %s", expansion.problem, expansion.help)
                                     : expansion.problem;
    return filled ? filled : text;
}
