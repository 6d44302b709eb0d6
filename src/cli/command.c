#include "cli/command.h"

static const Command *const commands[] = {&verify_command, &lint_command, &gate_command, &draft_command};

const Command *command_at(size_t index) {
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

const Command *command_find(const char *name) {
    for (size_t index = 0; index < COUNT_OF(commands); index++)
        if (text_equal(commands[index]->name, name))
            return commands[index];
    return NULL;
}
