#include "cli/command.h"

const Command verify_command = {
    .name = "verify",
    .job = JOB_VERIFY,
    .operands = "CONTRACT...",
    .summary = "Check data against contracts",
    .description = "Check data against contracts. Each CONTRACT is a file or a folder of them. The data is\n"
                   "what --data names, or else what the contract's server does.\n"
                   "\n"
                   "Exits 0 if the contracts hold, 1 if one is broken, and 2 if it could not check.\n",
    .examples = "  troth verify orders.yaml --data orders.csv\n"
                "  troth verify shop.yaml --data orders=orders.parquet --data 'users=users/*.jsonl.gz'\n"
                "  troth verify contracts/ --format junit --output report.xml\n",
    .run = troth_verify_paths,
};
