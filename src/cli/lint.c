#include "cli/command.h"

const Command lint_command = {
    .name = "lint",
    .job = JOB_LINT,
    .operands = "PATH...",
    .summary = "Check contracts without touching data",
    .description = "Check contracts without touching data. Each PATH is a contract or a folder of them.\n"
                   "\n"
                   "Exits 0 if they are valid, 1 if one is not, and 2 if a path cannot be read.\n",
    .examples = "  troth lint orders.yaml\n"
                "  troth lint contracts/ --strict --format sarif --output lint.sarif\n",
    .run = troth_lint,
};
