#include "cli/arguments.h"

#include "api/options.h"
#include "base/suggest.h"

#include <string.h>

static bool set_format(Invocation *invocation, const char *value, Error *error) {
    return report_format_find(&invocation->format, invocation->arena, value, error);
}

static bool set_output(Invocation *invocation, const char *value, Error *error) {
    if (!*value)
        return FAIL(error, TROTH_BAD_USAGE, "--output needs a value that is not empty");
    invocation->output = text_equal(value, "-") ? NULL : value;
    return true;
}

static bool set_color(Invocation *invocation, const char *value, Error *error) {
    static const char *const names[] = {[COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (text_equal(value, names[index])) {
            invocation->color = (ColorChoice)index;
            return true;
        }
    }
    return FAIL(error, TROTH_BAD_USAGE, "--color is auto, always or never, not \"%s\"", value);
}

static bool set_verbose(Invocation *invocation, const char *value, Error *error) {
    return option_parse_switch(&invocation->verbose, value, error) ||
           FAIL(error, TROTH_BAD_USAGE, "--verbose %s", error->message);
}

static bool set_help(Invocation *invocation, const char *value, Error *error) {
    (void)value, (void)error;
    return invocation->help = true;
}

static bool set_version(Invocation *invocation, const char *value, Error *error) {
    (void)value, (void)error;
    return invocation->version = true;
}

static const Flag report_flags[] = {
    {"format", "FORMAT", "terminal (default), json, junit, markdown, sarif or html", set_format},
    {"output", "FILE", "Write the report here and not to standard output", set_output},
    {"verbose", NULL, "List every check, passed ones too", set_verbose},
    {"color", "WHEN", "auto (default), always or never", set_color},
};

static const Flag product_flags[] = {
    {"output", "FILE", "Write to this file and not to standard output", set_output},
};

static const Flag program_flags[] = {
    {"help", NULL, "Show this help", set_help},
    {"version", NULL, "Show the version", set_version},
};

static void add_flags(FlagList *flags, Arena *arena, const Flag *added, size_t count) {
    for (size_t index = 0; index < count; index++)
        LIST_PUSH(arena, flags, added[index]);
}

FlagList flags_of(Arena *arena, const Command *command) {
    FlagList flags = {0};
    const OptionSpec *spec;
    for (size_t index = 0; command && (spec = option_at(index)); index++)
        if (spec->jobs & JOB_BIT(command->job))
            LIST_PUSH(arena, &flags, (Flag){spec->name, spec->value_name, spec->help, NULL});
    if (command && command->produce)
        add_flags(&flags, arena, product_flags, COUNT_OF(product_flags));
    else
        add_flags(&flags, arena, report_flags, COUNT_OF(report_flags));
    add_flags(&flags, arena, program_flags, COUNT_OF(program_flags));
    return flags;
}

static const Flag *find_flag(FlagList flags, const char *name) {
    LIST_EACH (flag, flags)
        if (text_equal(flag->name, name))
            return flag;
    return NULL;
}

static bool refuse_flag(const Invocation *invocation, FlagList flags, const char *typed, Error *error) {
    const char *name = typed + strspn(typed, "-");
    const Command *command = invocation->command, *other;
    for (size_t index = 0; !find_flag(flags, name) && (other = command_at(index)); index++) {
        if (!find_flag(flags_of(invocation->arena, other), name))
            continue;
        if (!command)
            return FAIL(error, TROTH_BAD_USAGE, "%s goes after the command, as in `troth %s %s`", typed, other->name,
                        typed);
        return FAIL(error, TROTH_BAD_USAGE, "%s is an option of `%s`, not of `%s`", typed, other->name, command->name);
    }
    StringList names = {0};
    LIST_EACH (flag, flags)
        LIST_PUSH(invocation->arena, &names, flag->name);
    const char *closest = suggest(name, names.items, names.count);
    if (closest)
        return FAIL(error, TROTH_BAD_USAGE, "unknown option %s; did you mean --%s?", typed, closest);
    return FAIL(error, TROTH_BAD_USAGE, "unknown option %s", typed);
}

static bool refuse_command(Arena *arena, const char *typed, Error *error) {
    StringList names = {0};
    for (size_t index = 0; command_at(index); index++)
        LIST_PUSH(arena, &names, command_at(index)->name);
    const char *closest = suggest(typed, names.items, names.count);
    if (closest)
        return FAIL(error, TROTH_BAD_USAGE, "unknown command \"%s\"; did you mean \"%s\"?", typed, closest);
    return FAIL(error, TROTH_BAD_USAGE, "unknown command \"%s\"; the commands are %s", typed,
                text_join(arena, names, ", "));
}

typedef struct Parser {
    Invocation *invocation;
    char **next, **end;
    bool command_named, flags_ended;
} Parser;

static bool take_flag(Parser *parser, const char *argument, Error *error) {
    Invocation *invocation = parser->invocation;
    const char *equals = strchr(argument, '=');
    const char *typed = text_slice(invocation->arena, argument, strcspn(argument, "="));
    const char *value = equals ? equals + 1 : NULL;
    FlagList flags = flags_of(invocation->arena, invocation->command);
    const Flag *flag = text_starts_with(typed, "--") ? find_flag(flags, typed + 2) : NULL;
    if (!flag) {
        /* It may be a mistyped --data. */
        if (value)
            LIST_PUSH(invocation->arena, &invocation->data, value);
        return refuse_flag(invocation, flags, typed, error);
    }
    if (!value && !flag->value_name)
        value = "true";
    /* A value that starts with two dashes is more likely the next flag; --flag=--value says otherwise. */
    if (!value && (parser->next == parser->end || text_starts_with(*parser->next, "--")))
        return FAIL(error, TROTH_BAD_USAGE, "%s needs a value: %s %s", typed, typed, flag->value_name);
    if (!value)
        value = *parser->next++;
    if (flag->set)
        return flag->set(invocation, value, error);
    if (text_equal(flag->name, "data"))
        LIST_PUSH(invocation->arena, &invocation->data, value);
    return troth_options_set(invocation->options, flag->name, value, error) == TROTH_OK;
}

static bool take_word(Parser *parser, const char *word, Error *error) {
    Invocation *invocation = parser->invocation;
    if (parser->command_named) {
        LIST_PUSH(invocation->arena, &invocation->operands, word);
        return true;
    }
    if (text_equal(word, "help"))
        return invocation->help = true;
    parser->command_named = true;
    invocation->command = command_find(word);
    return invocation->command || refuse_command(invocation->arena, word, error);
}

static bool take_argument(Parser *parser, Error *error) {
    const char *argument = *parser->next++;
    if (parser->flags_ended || argument[0] != '-' || !argument[1])
        return take_word(parser, argument, error);
    if (text_equal(argument, "--"))
        return parser->flags_ended = true;
    return take_flag(parser, text_equal(argument, "-h") ? "--help" : argument, error);
}

bool arguments_parse(Invocation *invocation, int count, char **arguments, Error *error) {
    Parser parser = {.invocation = invocation, .next = arguments, .end = arguments + count};
    bool sound = true;
    while (parser.next < parser.end) {
        Error later;
        sound &= take_argument(&parser, sound ? error : &later);
    }
    if (!sound || invocation->help || invocation->version)
        return sound;
    return invocation->command || FAIL(error, TROTH_BAD_USAGE, "no command is named");
}
