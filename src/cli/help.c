#include "cli/help.h"

#include "cli/arguments.h"

#include <string.h>

static void add_overview(Buffer *help) {
    buffer_add(help, "Troth holds data to its contract.\n\nUsage: troth COMMAND [OPTIONS]\n\nCommands:\n");
    const Command *command;
    for (size_t index = 0; (command = command_at(index)); index++)
        buffer_format(help, "  %-10s%s\n", command->name, command->summary);
    buffer_add(help, "\nExamples:\n");
    for (size_t index = 0; (command = command_at(index)); index++)
        buffer_add_bytes(help, command->examples, strcspn(command->examples, "\n") + 1);
    buffer_add(help, "\n`troth COMMAND --help` lists a command's options, and `troth --version` gives the version.\n");
}

static void add_command(Buffer *help, const Command *command) {
    buffer_format(help, "Usage: troth %s %s [OPTIONS]\n\n%s\nOptions:\n", command->name, command->operands,
                  command->description);
    FlagList flags = flags_of(help->arena, command);
    LIST_EACH (flag, flags) {
        const char *usage = text_format(help->arena, "--%s %s", flag->name, flag->value_name ? flag->value_name : "");
        buffer_format(help, "  %-21s %s\n", usage, flag->help);
    }
    buffer_format(help, "\nExamples:\n%s", command->examples);
}

const char *help_text(Arena *arena, const Command *command) {
    Buffer help = {.arena = arena};
    if (command)
        add_command(&help, command);
    else
        add_overview(&help);
    return buffer_text(&help);
}
