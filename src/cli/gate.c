#include "cli/command.h"

const Command gate_command = {
    .name = "gate",
    .job = JOB_GATE,
    .operands = "CONTRACT",
    .summary = "Split a batch into accepted and rejected rows",
    .description = "Split a batch into the rows that keep a contract and those that break it. A rejected row keeps\n"
                   "its values and gains _troth_row and _troth_reasons; once mended, it can be gated again.\n"
                   "\n"
                   "Exits 0 if the batch went through, 1 if it was blocked, and 2 if it could not check. The\n"
                   "accepted file appears only on 0.\n",
    .examples = "  troth gate orders.yaml --data orders.csv --accept good.csv --reject bad.csv\n"
                "  troth gate orders.yaml --data in/ --accept good.parquet --reject bad.jsonl --max-rejected 5%\n",
    .run = troth_gate_paths,
};
